// Package report draws an [eval.Report] as one HTML page, which needs no network and no script.
// It is apart from package ensemble so that a program that only scores links no plotting.
package report

import (
	"embed"
	"fmt"
	"html/template"
	"io"

	"github.com/triplescore/triplescore/ensemble/eval"
)

//go:embed page.html validation.html order.html coverage.html style.css
var templates embed.FS

// Write writes the page. The same report gives the same bytes.
func Write(w io.Writer, r *eval.Report) error {
	// Parsed here, not at start-up, since most runs of a program write no report.
	t, err := template.New("page.html").Funcs(formats).ParseFS(templates, "*")
	if err == nil {
		err = t.Execute(w, page{r})
	}
	if err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}
