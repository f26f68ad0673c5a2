package main

import (
	"bufio"
	"io"
	"os"
	"unicode/utf8"

	"github.com/rs/zerolog"

	"github.com/triplescore/triplescore/data"
)

// guarded keeps the control characters of names and articles from a terminal, which may
// also be at the far end of a pipe.
func guarded(out io.Writer) io.Writer { return &printableWriter{out: out} }

// rowOutput is standard output for rows of data, which a file gets exactly as they are.
func (a *app) rowOutput() *bufio.Writer {
	if info, err := os.Stdout.Stat(); err == nil && info.Mode().IsRegular() {
		return bufio.NewWriterSize(os.Stdout, a.out.Size())
	}
	return a.out
}

type printableWriter struct {
	out io.Writer
	// partial is a character of which the last write had only the start.
	partial string
}

func (w *printableWriter) Write(p []byte) (int, error) {
	text := w.partial + string(p)
	end := len(text)
	for start := end - 1; start >= max(len(text)-utf8.UTFMax, 0); start-- {
		if utf8.RuneStart(text[start]) {
			if !utf8.FullRuneInString(text[start:]) {
				end = start
			}
			break
		}
	}
	w.partial = text[end:]
	if _, err := io.WriteString(w.out, data.Printable(text[:end])); err != nil {
		return 0, err
	}
	return len(p), nil
}

// guardLog is guarded for the log, whose own colours must pass. It quotes single names itself, but not messages or lists.
func guardLog(console *zerolog.ConsoleWriter) {
	console.FormatPrepare = func(fields map[string]any) error {
		for key, field := range fields {
			if list, ok := field.([]any); ok {
				for i, item := range list {
					if name, ok := item.(string); ok {
						list[i] = data.Printable(name)
					}
				}
			} else if text, ok := field.(string); ok && key == zerolog.MessageFieldName {
				fields[key] = data.Printable(text)
			}
		}
		return nil
	}
}
