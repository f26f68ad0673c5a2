package corpus

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/internal/intern"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/spill"
	"github.com/triplescore/triplescore/internal/store"
)

// Sources is the text to index.
type Sources struct {
	// Sentences is the path of wiki-sentences, or "".
	Sentences string
	// Articles are the paths of JSON Lines files.
	Articles []string
	// Names are linked in others' articles too, where they are written in full.
	Names []string
	// Language is the code of the text's language, or "" to detect it.
	Language string
}

// maxWorkers is where the one writer becomes the limit. Each worker holds a vocabulary.
const maxWorkers = 8

type builder struct {
	out      *store.Writer
	spelling *store.ListStream[byte]
	codes    *store.ListStream[uint16]
	workers  []*worker
	summary  Summary

	vocabulary    *intern.Table
	tokenEntities []int32
	entities      []entity
	postings      *spill.Lists[uint32]
	// redirects are other titles, and targets the entity of each.
	redirects *intern.Table
	targets   []uint32
	// block is the spelling of the sentences that do not yet fill one.
	block   []byte
	encoded []uint16
	// running says whether the text being read counts for postings and embeddings.
	running bool
}

type entity struct {
	token Token
	// posted is one more than the last sentence in its postings.
	posted  uint32
	article sentenceRange
}

// Build writes the index in one parallel, streaming pass. Its memory grows only with the vocabulary.
func Build(out *store.Writer, sources Sources, meter progress.Meter) error {
	b := &builder{
		out:        out,
		spelling:   store.NewListStream[byte](out, "spelling"),
		codes:      store.NewListStream[uint16](out, "codes"),
		vocabulary: intern.New(),
		postings:   spill.NewLists[uint32](out.ScratchDir()),
		redirects:  intern.New(),
		running:    sources.Sentences == "",
	}
	defer b.postings.Close()
	for range min(parallel.Threads(), maxWorkers) {
		b.workers = append(b.workers, &worker{local: intern.New()})
	}
	task := meter.Start("index bytes", data.Size(sources.Articles...)+data.Size(sources.Sentences))
	defer task.Done()

	names := make([]text.Name, len(sources.Names))
	for i, name := range sources.Names {
		names[i] = document.NameOf(name)
	}
	lang := sources.DetectLanguage()
	b.summary.Language = lang.Code
	linker := text.NewLinker(lang, names)
	for _, path := range sources.Articles {
		err := b.read(path, task, func(w *worker, at data.Position, chunk []byte) error {
			return w.prepareArticles(at, chunk, linker)
		})
		if err != nil {
			return err
		}
	}
	if sources.Sentences != "" {
		b.running = true
		if err := b.read(sources.Sentences, task, (*worker).prepareSentences); err != nil {
			return err
		}
	}
	return b.finish()
}

func (b *builder) read(path string, task progress.Task, prepare func(*worker, data.Position, []byte) error) error {
	return data.WithText(path, task, func(r io.Reader) error {
		return data.EachChunk(r, path, data.MaxTextBytes, b.workers, prepare, b.commit)
	})
}

func (b *builder) commit(w *worker) error {
	b.translateNewTokens(w)
	if b.codes.Len()+len(w.tokenEnds) > math.MaxUint32 || b.vocabulary.Len() >= maxTokens {
		return errors.New("the corpus is past the limit of 4 billion sentences or 268 million different words")
	}
	first := uint32(b.codes.Len())
	for _, p := range w.pages {
		if e := b.entity(w.global[p.entity]); e.article.To == 0 {
			e.article = sentenceRange{first + p.sentences.From, first + p.sentences.To}
			b.summary.Articles++
			b.addRedirects(p.redirects, b.tokenEntities[e.token])
		} else {
			b.summary.DuplicateArticles++
		}
	}
	if b.running {
		for _, m := range w.mentions {
			number, sentence := b.tokenEntities[w.global[w.tokens[m.place]]], first+m.sentence
			if e := &b.entities[number]; e.posted <= sentence {
				e.posted = sentence + 1
				b.postings.Add(uint32(number), sentence)
			}
		}
		b.summary.Sentences += len(w.tokenEnds)
		b.summary.Tokens += len(w.tokens)
	}
	b.writeSpelling(w, first)
	b.writeCodes(w)
	return b.out.Err()
}

func (b *builder) writeSpelling(w *worker, first uint32) {
	start := 0
	for i := blockSentences - 1 - int(first%blockSentences); i < len(w.spellingEnds); i += blockSentences {
		b.block, start = append(b.block, w.spelling[start:w.spellingEnds[i]]...), w.spellingEnds[i]
		b.spelling.Append(b.block)
		b.block = b.block[:0]
	}
	b.block = append(b.block, w.spelling[start:]...)
}

func (b *builder) writeCodes(w *worker) {
	codes, start := b.encoded[:0], 0
	for i, end := range w.tokenEnds {
		for _, local := range w.tokens[start:end] {
			codes = appendCode(codes, w.global[local])
		}
		w.tokenEnds[i], start = len(codes), end
	}
	b.codes.AppendPacked(codes, w.tokenEnds...)
	b.encoded = codes
}

// addRedirects keeps the first target of a title.
func (b *builder) addRedirects(titles []string, target int32) {
	for _, title := range titles {
		b.redirects.PushString(text.EntityName(title))
	}
	for b.redirects.Flush(nil); len(b.targets) < b.redirects.Len(); {
		b.targets = append(b.targets, uint32(target))
	}
}

func (b *builder) entity(t Token) *entity { return &b.entities[b.tokenEntities[t]] }

func (b *builder) translateNewTokens(w *worker) {
	for id := len(w.global); id < w.local.Len(); id++ {
		written := w.local.At(id)
		if written[0] == text.EntityMark {
			written = []byte(document.Canonical(string(written)))
		}
		b.vocabulary.Push(slices.Grow(written, intern.KeyRoom))
	}
	w.global = b.vocabulary.Flush(w.global)
	for token := len(b.tokenEntities); token < b.vocabulary.Len(); token++ {
		b.tokenEntities = append(b.tokenEntities, -1)
		if b.vocabulary.At(token)[0] == text.EntityMark {
			b.tokenEntities[token] = int32(len(b.entities))
			b.entities = append(b.entities, entity{token: Token(token)})
		}
	}
}

func (b *builder) finish() error {
	b.vocabulary.Freeze()
	b.spelling.Append(b.block)
	tokens := store.NewStream[Token](b.out, "entity.tokens")
	articles := store.NewStream[sentenceRange](b.out, "articles")
	for _, e := range b.entities {
		tokens.Append(e.token)
		articles.Append(e.article)
	}
	store.Put(b.out, "token.entities", b.tokenEntities)
	store.Put(b.out, "redirect.entities", b.targets)
	b.summary.Vocabulary, b.summary.Entities = b.vocabulary.Len(), len(b.entities)
	for _, w := range b.workers {
		b.summary.EmptyLines += w.skipped.EmptyLines
		b.summary.EmptyArticles += w.skipped.EmptyArticles
		b.summary.OtherRecords += w.skipped.OtherRecords
		b.summary.Debris += w.scanner.Debris
	}
	b.out.PutValue("summary", b.summary)
	return parallel.Try(2, func(part int) error {
		if part == 0 {
			store.PutDictionaryOf(b.out, "vocabulary", b.vocabulary.Len(), b.vocabulary.String, nil)
			return nil
		}
		data.PutNamesOf(b.out, "entities", len(b.entities), func(i int) string { return b.vocabulary.String(int(b.entities[i].token))[1:] })
		data.PutNamesOf(b.out, "redirects", b.redirects.Len(), b.redirects.String)
		postings := store.NewListStream[uint32](b.out, "postings")
		return b.postings.Each(len(b.entities), func(sentences []uint32, ends []int) { postings.AppendPacked(sentences, ends...) })
	})
}
