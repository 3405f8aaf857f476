package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rnago/internal/model"
	"rnago/internal/model/modelfile"
	"rnago/internal/model/starter"
	"rnago/internal/store"
)

// A modelSource is a store, a model's file or, failing both, the starter model.
type modelSource struct {
	store, file string
	// parts, if set, decodes all of the model that the command will use. Otherwise all of it is verified.
	parts func(*model.Model) error
}

func (s *modelSource) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.store, "store", "", "use the current model of this `directory` or s3:// bucket instead of the starter model")
	cmd.Flags().StringVar(&s.file, "model", "", "use the model in this `file`")
	cmd.MarkFlagsMutuallyExclusive("store", "model")
}

func (s *modelSource) load(cmd *cobra.Command) (*model.Model, error) {
	if err := refuseEmpty(cmd.Flags()); err != nil {
		return nil, err
	}
	load := s.parts
	if load == nil {
		load = (*model.Model).Verify
	}
	switch {
	case s.store != "":
		models, err := store.Open(cmd.Context(), s.store)
		if err != nil {
			return nil, err
		}
		defer models.Close()
		return models.LoadParts(cmd.Context(), load)
	case s.file != "":
		encoded, err := modelfile.Read(s.file)
		if err != nil {
			return nil, err
		}
		m, err := modelfile.Open(encoded)
		if err == nil {
			err = load(m)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.file, err)
		}
		return m, nil
	}
	m, err := starter.Model() // needs no verifying, so any other part can wait until it is used
	if err == nil && s.parts != nil {
		err = m.Load(model.DefaultReply...)
	}
	return m, err
}

// refuseEmpty keeps an unset shell variable from quietly bringing in the starter or turning a token off.
func refuseEmpty(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" && flag.Value.String() == "" {
			err = errors.Join(err, fmt.Errorf("--%s is empty", flag.Name))
		}
	})
	return err
}
