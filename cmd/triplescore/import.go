package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/data/dumps"
)

func (a *app) importDumps() *cobra.Command {
	var o dumps.Options
	var relations []string
	c := &cobra.Command{
		Use:   "import DIR FILE...",
		Short: "Make a data folder from dumps and exports",
		Long: `Import reads Wikidata JSON, N-Triples and SPARQL exports for triples, and Wikipedia XML, Parquet,
JSON Lines, Cirrus and WikiExtractor output for text. It tells each file's format and compression itself.
Without --relation, it lists the properties for which most subjects have several values.

It replaces only files in DIR that an earlier import wrote and that have not been changed.`,
		Example: `  triplescore import mine latest-all.json.bz2
  triplescore import mine latest-all.json.bz2 enwiki-latest-pages-articles.xml.bz2 --relation occupation=P106`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			for _, relation := range relations {
				name, property, named := strings.Cut(relation, "=")
				if !named {
					property = name
				}
				o.Relations = append(o.Relations, dumps.Relation{Name: name, Property: property})
			}
			if err := o.Validate(); err != nil {
				return usage(err)
			}
			// Signals are caught so that gigabytes of scratch files do not stay behind.
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			o.Meter = a.observer.Meter
			report, err := dumps.Import(ctx, args[0], args[1:], o)
			switch {
			case errors.Is(err, context.Canceled):
				return fmt.Errorf("interrupted; %s is as it was", args[0])
			case errors.Is(err, dumps.ErrNoTriples):
				return fmt.Errorf("%w\nLeave out --relation to list the properties; --all-subjects keeps subjects without a sitelink", err)
			case err != nil:
				return err
			}
			a.warnOfImport(report)
			return a.show(report, func() { a.printImport(args[0], report) })
		},
	}
	flags := c.Flags()
	flags.StringArrayVar(&relations, "relation", nil, "`NAME=PROPERTY` to import, such as occupation=P106; may be repeated")
	flags.StringVar(&o.Language, "language", "", "`code` of the Wikipedia and the labels (default: that of the articles, or else en)")
	flags.BoolVar(&o.AllSubjects, "all-subjects", false, "also keep subjects that have no sitelink in the language")
	flags.BoolVar(&o.Votes, "votes", false, "write statements of preferred rank to RELATION.votes")
	return c
}

func (a *app) warnOfImport(r *dumps.Report) {
	log := a.observer.Log
	for _, s := range r.Skipped {
		if s.First != "" {
			log.Warn().Int("count", s.Count).Str("first", s.First).Msg("skipped " + s.Reason)
		}
	}
	for _, path := range r.Excerpts {
		log.Warn().Str("file", path).Msg("the archive is sound, but holds only the start of a dump")
	}
	for _, path := range r.Spared {
		log.Warn().Str("file", path).Msg("kept your file, and dropped the imported one")
	}
	for _, name := range r.Removed {
		log.Warn().Str("file", name).Msg("removed the file of an earlier import, since this one has none")
	}
	for _, relation := range r.Relations {
		if relation.Triples == 0 {
			log.Warn().Str("property", relation.Property).Msg("no subject has a value, so there is no " + relation.Name + ".kb")
		}
	}
	switch {
	case r.Properties != nil:
	case !r.HasText:
		log.Warn().Msg("the folder has no text yet; import articles into it before training")
	case r.Links > 0 && r.Subjects == 0:
		log.Warn().Msg("no subjects are known, so links were kept as plain words; to have mentions, import the articles with or after a relation")
	case r.Subjects > 0 && r.SubjectsWithArticle == 0:
		log.Warn().Msg("no subject has an article; check that the triples and the articles are of one Wikipedia")
	}
}

// inputsShown keeps a folder of shards from filling the screen.
const inputsShown = 10

func (a *app) printImport(dir string, r *dumps.Report) {
	out := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	defer out.Flush()
	if r.Properties != nil {
		fmt.Fprintln(out, "property\tsubjects with several values\tsubjects\tlabel")
		for _, p := range r.Properties {
			fmt.Fprintf(out, "%s\t%d\t%d\t%s\n", p.ID, p.Several, p.Subjects, p.Label)
		}
		fmt.Fprintf(out, "\nNothing was written. Choose with --relation NAME=%s\n", r.Properties[0].ID)
		return
	}
	for _, in := range r.Inputs[:min(len(r.Inputs), inputsShown)] {
		if in.Subject != "" {
			in.Format += " with the subject ?" + in.Subject
		}
		fmt.Fprintf(out, "read\t%s: %s, records %d\n", in.Path, in.Format, in.Records)
	}
	if len(r.Inputs) > inputsShown {
		fmt.Fprintf(out, "read\tand others, %d files in all\n", len(r.Inputs))
	}
	for _, k := range r.Relations {
		fmt.Fprintf(out, "kept\t%s (%s): triples %d, subjects %d, values %d (without a label %d), aliases %d, votes %d\n",
			k.Name, k.Property, k.Triples, k.Subjects, k.Values, k.Unlabelled, k.Aliases, k.Votes)
	}
	if r.Facts > 0 {
		fmt.Fprintf(out, "kept\tfacts %d\n", r.Facts)
	}
	if r.Articles > 0 {
		fmt.Fprintf(out, "kept\tarticles %d, redirects %d, links %d (as mentions %d); subjects with an article %d of %d\n",
			r.Articles, r.Redirects, r.Links, r.Mentions, r.SubjectsWithArticle, r.Subjects)
	}
	for _, s := range r.Skipped {
		fmt.Fprintf(out, "skipped\t%s: %d\n", s.Reason, s.Count)
	}
	fmt.Fprintf(out, "wrote\t%s (language %s): %s\n", dir, r.Language, strings.Join(r.Written, ", "))
}
