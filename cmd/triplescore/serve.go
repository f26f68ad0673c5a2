package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/server"
)

const tokenVariable = "TRIPLESCORE_TOKEN"

func (a *app) serve() *cobra.Command {
	var config server.Config
	var address string
	c := &cobra.Command{
		Use:   "serve",
		Short: "Serve scores over HTTP, with a page to explore and judge them",
		Long: `Serve answers POST /v1/score and the rest of /openapi.json, and has a page at /. It takes up
a newly trained model without dropping a request.

With --data the page can also judge subjects and retrain. The model is then the folder "model"
unless --model names another, and is trained first if it is not there.

An address that other machines can reach needs a token, in ` + tokenVariable + `.`,
		Example: `  triplescore serve
  triplescore serve --model model
  triplescore serve --data demo --model model`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			config.Settings, config.Options, config.Observer = a.Settings, a.configured(config.Options), a.observer
			config.Token, config.Version = os.Getenv(tokenVariable), buildVersion()
			if err := config.Options.Validate(); err != nil {
				return usage(err)
			} else if a.Model == "" || a.Data == "" && command.Flags().Changed("data") {
				return usagef("--model or --data is empty; name a folder, or leave the flag out")
			} else if a.Data == "" && !a.namesModel(command) {
				config.Settings.Model = ""
			}
			return a.runServer(command.Context(), address, config)
		},
	}
	flags := c.Flags()
	flags.StringVar(&address, "addr", "127.0.0.1:7707", "`host:port` to listen on; port 0 takes a free one")
	flags.StringVar(&a.Data, "data", "", "data `folder` that judgments are written to")
	flags.StringVar(&config.Options.Scorer, "scorer", "", "`name` of a scorer of a trained model")
	flags.BoolVar(&config.Options.AllowUnseen, "allow-unseen", false, "score a subject that the model does not know even without a text, as predict does")
	a.addOptionalModelFlag(c)
	addMappingFlags(c, &config.Options.Mapping, &config.Options.Clip, &config.Options.Target)
	return c
}

// untilSignal ends a context at the first signal. A second one ends the program at once.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func (a *app) runServer(ctx context.Context, address string, config server.Config) error {
	listener, err := server.Listen(address, config.Token)
	if errors.Is(err, server.ErrNoToken) {
		return usagef("%w; set %s", err, tokenVariable)
	} else if err != nil {
		return fmt.Errorf("%w; choose another --addr", err)
	}
	defer listener.Close()
	ctx, stop := untilSignal(ctx)
	defer stop()
	s, err := server.New(ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()
	collectSeldom()
	url := "http://" + listener.Addr().String()
	err = a.show(struct {
		URL string `json:"url"`
	}{url}, func() { fmt.Fprintln(a.out, "Serving on", url) })
	if err = errors.Join(err, a.out.Flush()); err != nil {
		return err
	}
	return s.Serve(ctx, listener)
}
