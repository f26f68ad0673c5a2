// Triplescore says how much a fact matters: from 0 to 7, how primary a value is for a subject.
//
// Run "triplescore help" for its commands. The exit status is 0, 1 for a failure, or 2 for a wrong call.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/catalog"
)

// version is set by "make dist".
var version string

func main() {
	a := newApp()
	root := a.root()
	root.SetArgs(repeatListFlags(os.Args)[1:])
	command, err := root.ExecuteC()
	if err = cmp.Or(err, a.out.Flush()); err == nil {
		return
	}
	fmt.Fprintln(guarded(os.Stderr), "triplescore:", err.Error()+advice(err))
	if _, wrongCall := errors.AsType[usageError](err); wrongCall || !a.started {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		os.Exit(2)
	}
	os.Exit(1)
}

// advice names the flag that mends an error of the library, which knows no flags.
func advice(err error) string {
	missing, ok := errors.AsType[*catalog.MissingError](err)
	switch {
	case ok && missing.Lack == catalog.NoFamily:
		return "; train with --with " + missing.Family
	case ok && missing.Lack == catalog.NotChosen:
		return "; train with --scorer " + missing.Scorer
	case errors.Is(err, ensemble.ErrNoVectors):
		return "; train with --with embedding"
	}
	return ""
}

// A usageError is a wrong call that shows only once the command has started.
type usageError struct{ error }

func usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func usagef(format string, args ...any) error { return usage(fmt.Errorf(format, args...)) }

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "triplescore",
		Short: "Say how much a fact matters",
		Long: `Triplescore says how much a fact matters. A knowledge base lists a person as
Politician, Lawyer and Author, all alike; triplescore gives each a score from 0 to 7.`,
		Example: `  triplescore score --text "Ann Roe was a poet. She taught for a year." teacher poet
  triplescore train                      # on the embedded sample
  triplescore rank "Winston Churchill"
  triplescore train --data DIR
  triplescore predict -i profession.test -o out`,
		Version: buildVersion(), SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: a.start,
	}
	a.addCommonFlags(root)
	root.AddCommand(a.scoreCommand(), a.train(), a.cv(), a.predict(), a.evaluate(), a.compare(), a.rank(), a.explain(), a.pack(), a.serve(), a.judge(),
		a.index(), a.embed(), a.neighbors(), a.reproduce(), a.importDumps(), a.fetch(), a.sample())
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
