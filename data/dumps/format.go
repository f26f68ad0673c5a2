package dumps

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/progress"
)

type format struct {
	name   string
	isText bool
	read   func(*job, input, progress.Task) error
}

var (
	wikidataFormat  = format{"Wikidata JSON", false, (*job).readWikidata}
	nTriplesFormat  = format{"N-Triples", false, (*job).readNTriples}
	exportFormat    = format{"SPARQL export", false, (*job).readExport}
	mediaWikiFormat = format{"Wikipedia XML", true, (*job).readMediaWiki}
	jsonLinesFormat = format{"JSON Lines of articles", true, (*job).readJSONLines}
	extractedFormat = format{"WikiExtractor documents", true, (*job).readExtracted}
	parquetFormat   = format{"Parquet", true, (*job).readParquet}
)

// An input is a file whose start has been looked at.
type input struct {
	path   string
	format format
	// language is that of the Wikipedia that the file is from, if it says so.
	language string
	// hiddenNamespaces are a wiki's names for those of files and categories.
	hiddenNamespaces []string
	// isArray is set for JSON that must end in a bracket.
	isArray bool
	// subject and variables are those of an export.
	subject   string
	variables []string
}

func (in input) isText() bool { return in.format.isText }

// headBytes holds the site information of any wiki.
const headBytes = 64 << 10

func identify(paths []string) (inputs []input, err error) {
	for _, path := range paths {
		shards, err := data.Shards(path)
		if err != nil {
			return nil, err
		} else if len(shards) == 0 {
			return nil, fmt.Errorf("there is no file in %q", path)
		}
		for _, shard := range shards {
			in, err := identifyFile(shard)
			if err != nil {
				return nil, err
			}
			inputs = append(inputs, in)
		}
	}
	return inputs, nil
}

func identifyFile(path string) (in input, err error) {
	at := data.Position{File: path}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return in, at.Errorf("a pipe or device cannot be imported; name the file itself, compressed or not")
	}
	var head []byte
	err = data.WithText(path, nil, func(r io.Reader) (err error) {
		if head, err = io.ReadAll(io.LimitReader(r, headBytes)); err != nil {
			return at.Unreadable(err)
		}
		return nil
	})
	if err != nil {
		return in, err
	}
	if in, err = recognize(bytes.TrimSpace(head)); err != nil {
		return in, at.Errorf("%w", err)
	}
	switch in.path = path; in.format.name {
	case parquetFormat.name:
		in.language, err = parquetLanguage(path)
	case exportFormat.name:
		in.subject, in.variables, err = exportVariables(path)
	}
	return in, err
}

var (
	entityID      = regexp.MustCompile(`"id"\s*:\s*"[QPL]\d+"`)
	entityPart    = regexp.MustCompile(`"(labels|claims|sitelinks)"\s*:\s*(\{|\[\s*\])`)
	articleStart  = regexp.MustCompile(`^\{[^\n]*"(title|text|index)"\s*:`)
	exportStart   = regexp.MustCompile(`^(\{\s*"(head|results)"|\[\s*\{|"?\??\w+"?\s*[\t,;])`)
	turtleGoesOn  = regexp.MustCompile(`^<.*>.*[;,]\s*$`)
	siteAddress   = regexp.MustCompile(`(?:<base>|\burl"?\s*[=:]\s*")https?://([a-z-]+)\.wikipedia\.org/`)
	cirrusSite    = regexp.MustCompile(`"wiki"\s*:\s*"([a-z_]+)wiki"`)
	hiddenSpace   = regexp.MustCompile(`<namespace key="(?:6|14)"[^>]*>([^<]+)<`)
	errNoFormat   = errors.New("the format is not known; expected Wikidata JSON, Wikipedia XML, Parquet, JSON Lines with title and text, WikiExtractor's output, N-Triples or a SPARQL export")
	errEmptyInput = errors.New("the file is empty; copy or download it again")
)

func recognize(head []byte) (in input, err error) {
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	switch {
	case len(head) == 0:
		return in, errEmptyInput
	case starts("PAR1"):
		return input{format: parquetFormat}, nil
	case starts("<mediawiki"), starts("<?xml") && bytes.Contains(head, []byte("<mediawiki")):
		in.format = mediaWikiFormat
		for _, match := range hiddenSpace.FindAllSubmatch(head, -1) {
			in.hiddenNamespaces = append(in.hiddenNamespaces, string(match[1]))
		}
		head, _, _ = bytes.Cut(head, []byte("<page>"))
	case starts("<doc "):
		in.format = extractedFormat
	case (starts("[") || starts("{")) && entityID.Match(head) && entityPart.Match(head):
		return input{format: wikidataFormat, isArray: starts("[")}, nil
	case exportStart.Match(head):
		return input{format: exportFormat}, nil
	case articleStart.Match(head):
		in.format = jsonLinesFormat
	default:
		return input{format: nTriplesFormat}, checkNTriples(string(head))
	}
	for _, site := range []*regexp.Regexp{siteAddress, cirrusSite} {
		if match := site.FindSubmatch(head); match != nil {
			in.language = strings.ReplaceAll(string(match[1]), "_", "-")
		}
	}
	return in, nil
}

func checkNTriples(head string) error {
	for line := range strings.Lines(head) {
		switch _, err := rdf.ParseStatement(strings.TrimSpace(line)); {
		case err == nil:
			return nil
		case errors.Is(err, rdf.ErrTurtle), turtleGoesOn.MatchString(strings.TrimSpace(line)):
			return rdf.ErrTurtle
		}
	}
	return errNoFormat
}

// labelLanguages has the Wikipedias whose code is not that of their language.
var labelLanguages = map[string]string{"simple": "en", "no": "nb", "als": "gsw", "zh-yue": "yue", "zh-min-nan": "nan", "zh-classical": "lzh"}

func labelLanguage(wikipedia string) string { return cmp.Or(labelLanguages[wikipedia], wikipedia) }

// chooseLanguage refuses articles that the sitelinks would not lead to.
func chooseLanguage(language string, inputs []input) (string, error) {
	for _, in := range inputs {
		language = cmp.Or(language, in.language)
		if in.language != "" && labelLanguage(in.language) != labelLanguage(language) {
			return "", fmt.Errorf("%s is from the Wikipedia in %q, but the language of the import is %q; import one language at a time", in.path, in.language, language)
		}
	}
	return language, nil
}
