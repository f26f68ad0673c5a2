package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/data/fetch"
	"github.com/triplescore/triplescore/data/sample"
)

func (a *app) fetch() *cobra.Command {
	var from string
	c := &cobra.Command{
		Use:   "fetch DIR",
		Short: "Download the files of the WSDM Cup 2017",
		Long: `Fetch downloads the Cup's files that DIR does not have yet; wiki-sentences is 4.4 GB.
The default address is that of 2017, and may no longer answer.`,
		Example: "  triplescore fetch cup\n  triplescore fetch cup --from https://example.org/mirror/",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			// Ctrl-C is caught so that gigabytes of a partial file do not stay behind.
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
			defer stop()
			fetched := []string{}
			err := fetch.Missing(ctx, from, args[0], a.observer.Meter, func(name string) {
				fetched = append(fetched, name)
				a.observer.Log.Info().Str("file", name).Msg("fetched")
			})
			if errors.Is(err, fetch.ErrIncomplete) {
				return fmt.Errorf("%w with --from", err)
			} else if err != nil {
				return err
			}
			return a.show(fetched, func() {
				fmt.Fprintf(a.out, "%d files fetched, %d were there already\n", len(fetched), len(fetch.Files)-len(fetched))
			})
		},
	}
	c.Flags().StringVar(&from, "from", fetch.Official, "`URL` of the folder that holds the files")
	return c
}

func (*app) sample() *cobra.Command {
	return &cobra.Command{
		Use:     "sample DIR",
		Short:   "Write out the embedded sample, as an example of a data folder",
		Example: "  triplescore sample demo && triplescore train --data demo",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if entries, _ := os.ReadDir(args[0]); len(entries) > 0 {
				return fmt.Errorf("%s is not empty; name a new folder", args[0])
			}
			return sample.Write(args[0])
		},
	}
}
