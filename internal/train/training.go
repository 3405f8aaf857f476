// Package train turns source files into a model.
package train

import (
	"context"
	"encoding/json"
	"fmt"

	"rnago/internal/data/labels"
	"rnago/internal/data/source"
	"rnago/internal/eval"
	"rnago/internal/eval/role"
	"rnago/internal/evidence/registry"
	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/model/export"
	"rnago/internal/model/modelfile"
)

// Train reads the sources that a sources.yaml lists and trains the named method on them.
// The model carries its own cross-validated figures and those of the baselines.
func Train(ctx context.Context, sourcesYAML string, name method.Name, s method.Settings) (*model.Model, error) {
	m, _, err := trainNamed(ctx, sourcesYAML, name, s)
	return m, err
}

// Imported is the method of a model whose embedding was computed elsewhere.
const Imported method.Name = "imported"

// TrainOnVectors is [Train] with the papers' SVMs over an embedding in word2vec's text format.
func TrainOnVectors(ctx context.Context, sourcesYAML, vectorsFile string, s method.Settings) (*model.Model, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	data, err := registry.Load(ctx, sourcesYAML)
	if err != nil {
		return nil, err
	}
	vectors, report, err := export.ImportVectors(vectorsFile, data.Names)
	if err != nil {
		return nil, err
	}
	data.Reports = append(data.Reports, report)
	m, _, err := train(ctx, data, Imported, method.Precomputed(vectors), s)
	return m, err
}

func trainNamed(ctx context.Context, sourcesYAML string, name method.Name, s method.Settings) (*model.Model, method.Predictor, error) {
	embed, ok := method.Lookup(name)
	if !ok {
		return nil, nil, fmt.Errorf("unknown method %q; the methods are %v", name, method.Names)
	}
	if err := s.Validate(); err != nil {
		return nil, nil, err
	}
	data, err := registry.Load(ctx, sourcesYAML)
	if err != nil {
		return nil, nil, err
	}
	return train(ctx, data, name, embed, s)
}

// train also returns the predictor, whose scores the model has rounded for storing.
func train(ctx context.Context, data *source.Dataset, name method.Name, embed method.Servable, s method.Settings) (*model.Model, method.Predictor, error) {
	proteins, rnas := labels.New(data.Ontology, data.Annotations).Split(data.Kinds)
	in, err := method.NewInput(ctx, data, s)
	if err != nil {
		return nil, nil, err
	}
	learnProteins, err := embed(ctx, in, s)
	if err != nil {
		return nil, nil, err
	}
	learned, err := learnProteins(ctx, proteins)
	if err != nil {
		return nil, nil, err
	}
	predictor, err := learned.Fit(ctx, rnas)
	if err != nil {
		return nil, nil, err
	}

	info := model.Info{Method: string(name), Seed: s.Seed, Sources: data.Reports}
	if info.Settings, err = json.Marshal(learned.Settings); err != nil {
		return nil, nil, err
	}
	if info.Figures, err = eval.Quick(ctx, in, learned, proteins, rnas, name, s.Seed); err != nil {
		return nil, nil, err
	}
	contents := model.Contents{Ontology: data.Ontology, Names: data.Names, Annotations: data.Annotations, Network: in.Network, Predictor: predictor}
	if name == method.Default {
		standIns, err := role.StandIns(ctx, data, in, proteins, s.Seed)
		if err == nil {
			contents.Optional, err = measureSupport(ctx, data, in, predictor.Terms())
		}
		if err != nil {
			return nil, nil, err
		}
		info.RoleFigures = append(info.RoleFigures, standIns)
	}
	m, err := model.New(ctx, info, contents, modelfile.Decoders)
	return m, predictor, err
}
