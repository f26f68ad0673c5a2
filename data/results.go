package data

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	fastjson "github.com/goccy/go-json"
)

// results reads the answer to a SPARQL query as records: the W3C's JSON, or the plain
// array of objects that the Wikidata Query Service offers for download.
type results struct {
	decoder   *json.Decoder
	variables []string
	at        Position
	// unread is what the decoder has been given beyond offset.
	unread bytes.Buffer
	offset int64
	ended  bool
}

var errNotResults = errors.New("it has no list of results")

func readResults(r io.Reader, file string) (*recordReader, error) {
	s := &results{at: Position{file, 1}}
	s.decoder = json.NewDecoder(io.TeeReader(r, s))
	if err := s.findBindings(); err != nil {
		return nil, s.fail(err)
	}
	sample := []record{{at: s.at}}
	for len(sample) < sampleRecords && s.offset < sampleBytes {
		r, err := s.next()
		if s.ended {
			break
		} else if err != nil {
			return nil, err
		}
		sample = append(sample, r)
	}
	for _, name := range s.variables {
		sample[0].cells = append(sample[0].cells, "?"+name)
	}
	if len(sample) == 1 {
		sample = nil
	} else if len(s.variables) < 2 {
		return nil, s.fail(errors.New("it needs a variable for the subject and one for the value"))
	}
	return &recordReader{sample, "\t", s.next}, nil
}

var errLongResult = errors.New("a result is longer than the limit of 1 MiB")

// Write keeps what the decoder reads, so that lines can be counted.
func (s *results) Write(p []byte) (int, error) {
	if s.unread.Len() > MaxRowBytes {
		return 0, errLongResult
	}
	return s.unread.Write(p)
}

func (s *results) fail(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return s.at.Errorf("the JSON ends too soon; the query may have timed out, so run it again")
	}
	return s.at.Errorf("this JSON is not the answer to a SPARQL query (%.100s); save the table as CSV or TSV", err)
}

// findBindings reads up to the first result.
func (s *results) findBindings() error {
	for {
		token, err := s.decoder.Token()
		switch {
		case err != nil, token == json.Delim('['):
			return err
		case token == json.Delim('}'):
			return errNotResults
		case token == "head":
			var head struct{ Vars []string }
			err = s.decoder.Decode(&head)
			s.variables = head.Vars
		case token != json.Delim('{') && token != "results" && token != "bindings":
			err = s.decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return err
		}
	}
}

// A binding is an object with a type and a value, or just the value.
type binding string

func (b *binding) UnmarshalJSON(raw []byte) (err error) {
	var term struct{ Type, Value string }
	switch raw[0] {
	case '{':
		err = fastjson.Unmarshal(raw, &term)
	case '"':
		err = fastjson.Unmarshal(raw, &term.Value)
	case 'n':
	default:
		term.Value = string(raw)
	}
	if term.Type == "bnode" {
		term.Value = "_:" + term.Value
	}
	*b = binding(strings.Join(strings.Fields(strings.ToValidUTF8(term.Value, "\ufffd")), " "))
	return err
}

func (s *results) next() (record, error) {
	if !s.ended && !s.decoder.More() {
		if _, err := s.decoder.Token(); err != nil {
			return record{}, s.fail(err)
		}
		s.ended = true
	}
	if s.ended {
		return record{}, io.EOF
	}
	var raw json.RawMessage
	if err := s.decoder.Decode(&raw); err != nil {
		return record{}, s.fail(err)
	}
	start := s.decoder.InputOffset() - int64(len(raw))
	s.at.Line += bytes.Count(s.unread.Next(int(start-s.offset)), []byte("\n"))
	s.offset = start
	var bindings map[string]binding
	if err := fastjson.Unmarshal(raw, &bindings); err != nil {
		return record{}, s.fail(err)
	}
	r := record{at: s.at}
	for _, name := range s.variables {
		r.cells = append(r.cells, string(bindings[name]))
		delete(bindings, name)
	}
	// Without a head, the variables are in the order in which they are written.
	place := func(name string) int { return bytes.Index(raw, []byte(`"`+name+`"`)) }
	for _, name := range slices.SortedFunc(maps.Keys(bindings), func(a, b string) int { return cmp.Or(place(a)-place(b), cmp.Compare(a, b)) }) {
		if len(s.variables) < maxVariables {
			s.variables, r.cells = append(s.variables, name), append(r.cells, string(bindings[name]))
		}
	}
	return r, nil
}

const maxVariables = 100
