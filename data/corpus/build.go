package corpus

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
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
	out     *store.Writer
	text    *store.ListStream[byte]
	tokens  *store.ListStream[Token]
	workers []*worker
	summary Summary

	vocabulary    *interner
	tokenEntities []int32
	entities      []entity
	// running says whether the text being read counts for postings and embeddings.
	running bool
}

type entity struct {
	token    Token
	postings []uint32
	article  sentenceRange
}

// Build writes the index in one parallel, streaming pass.
func Build(out *store.Writer, sources Sources, meter progress.Meter) error {
	b := &builder{
		out:        out,
		text:       store.NewListStream[byte](out, "text"),
		tokens:     store.NewListStream[Token](out, "tokens"),
		vocabulary: newInterner(),
		running:    sources.Sentences == "",
	}
	for range min(parallel.Threads(), maxWorkers) {
		b.workers = append(b.workers, &worker{local: newInterner()})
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
	b.finish()
	return nil
}

func (b *builder) read(path string, task progress.Task, prepare func(*worker, data.Position, []byte) error) error {
	return data.WithText(path, task, func(r io.Reader) error {
		return data.EachChunk(r, path, data.MaxTextBytes, b.workers, prepare, b.commit)
	})
}

func (b *builder) commit(w *worker) error {
	b.translateNewTokens(w)
	if b.tokens.Len()+len(w.tokenEnds) > math.MaxUint32 || b.vocabulary.len() >= int(document.Foreign) {
		return errors.New("the corpus is past the limit of 4 billion sentences or 2 billion different words")
	}
	for i, local := range w.tokens {
		w.tokens[i] = w.global[local]
	}
	first := uint32(b.tokens.Len())
	for _, p := range w.pages {
		if e := b.entity(w.global[p.entity]); e.article.To == 0 {
			e.article = sentenceRange{first + p.sentences.From, first + p.sentences.To}
			b.summary.Articles++
		} else {
			b.summary.DuplicateArticles++
		}
	}
	if b.running {
		for _, m := range w.mentions {
			e := b.entity(w.tokens[m.place])
			if n := len(e.postings); n == 0 || e.postings[n-1] != first+m.sentence {
				e.postings = append(e.postings, first+m.sentence)
			}
		}
		b.summary.Sentences += len(w.tokenEnds)
		b.summary.Tokens += len(w.tokens)
	}
	if n := len(w.textEnds); n > 0 {
		b.text.AppendPacked(w.text[:w.textEnds[n-1]], w.textEnds...)
		b.tokens.AppendPacked(w.tokens, w.tokenEnds...)
	}
	return b.out.Err()
}

func (b *builder) entity(t Token) *entity { return &b.entities[b.tokenEntities[t]] }

func (b *builder) translateNewTokens(w *worker) {
	for id := len(w.global); id < w.local.len(); id++ {
		written := w.local.at(id)
		if written[0] == text.EntityMark {
			written = []byte(document.Canonical(string(written)))
		}
		b.vocabulary.push(slices.Grow(written, keyRoom))
	}
	w.global = b.vocabulary.flush(w.global)
	for token := len(b.tokenEntities); token < b.vocabulary.len(); token++ {
		b.tokenEntities = append(b.tokenEntities, -1)
		if b.vocabulary.at(token)[0] == text.EntityMark {
			b.tokenEntities[token] = int32(len(b.entities))
			b.entities = append(b.entities, entity{token: Token(token)})
		}
	}
}

func (b *builder) finish() {
	words := make([]string, b.vocabulary.len())
	packed := string(b.vocabulary.bytes)
	for id := range words {
		words[id] = packed[b.vocabulary.ends[id]:b.vocabulary.ends[id+1]]
	}
	names := make([]string, len(b.entities))
	tokens := store.NewStream[Token](b.out, "entity.tokens")
	articles := store.NewStream[sentenceRange](b.out, "articles")
	postings := store.NewListStream[uint32](b.out, "postings")
	for i, e := range b.entities {
		names[i] = words[e.token][1:]
		tokens.Append(e.token)
		articles.Append(e.article)
		postings.Append(e.postings)
	}
	store.PutDictionary(b.out, "vocabulary", words, nil)
	data.PutNames(b.out, "entities", names)
	store.Put(b.out, "token.entities", b.tokenEntities)
	b.summary.Vocabulary, b.summary.Entities = len(words), len(names)
	for _, w := range b.workers {
		b.summary.EmptyLines += w.skipped.EmptyLines
		b.summary.EmptyArticles += w.skipped.EmptyArticles
		b.summary.OtherRecords += w.skipped.OtherRecords
		b.summary.Debris += w.scanner.Debris
	}
	b.out.PutValue("summary", b.summary)
}
