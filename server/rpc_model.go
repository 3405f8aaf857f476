package server

import (
	"context"

	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	rnagov1 "rnago/api/rnago/v1"
)

// GetModel describes the current model.
func (s *AnnotationService) GetModel(ctx context.Context, req *rnagov1.GetModelRequest) (*rnagov1.Model, error) {
	return ask(ctx, s, converter.describe, req)
}

func (c converter) describe(context.Context, *rnagov1.GetModelRequest) (*rnagov1.Model, error) {
	info := c.Model().Info
	described := &rnagov1.Model{
		Version:         info.Version,
		Method:          info.Method,
		CreateTime:      timestamppb.New(info.Created),
		GoRelease:       info.GORelease,
		Seed:            info.Seed,
		MirnaCount:      int32(info.MiRNAs),
		LncrnaCount:     int32(info.LncRNAs),
		ProteinCount:    int32(info.Proteins),
		TermCount:       int32(info.Terms),
		HasSourceTables: info.HasTables,
		HasSupport:      c.Model().HasSupport(),
		Quantized:       info.Quantized,
	}
	if settings := new(structpb.Struct); settings.UnmarshalJSON(info.Settings) == nil {
		described.Settings = settings
	}
	for _, s := range info.Sources {
		described.Sources = append(described.Sources, &rnagov1.Source{
			File: s.File, Format: s.Format, Sha256: s.SHA256, RowsRead: int64(s.Read), RowsUsed: int64(s.Used),
		})
	}
	for _, f := range info.Figures {
		described.Figures = append(described.Figures, &rnagov1.Figure{
			Benchmark: f.Benchmark, Method: f.Method, Cases: int32(f.Cases),
			Fmax: f.Fmax, FmaxLow: f.FmaxLow, FmaxHigh: f.FmaxHigh, TermAuc: f.TermAUC, MatchedAuc: f.MatchedAUC,
		})
	}
	for _, f := range info.RoleFigures {
		for confidence, rate := range f.ByConfidence() {
			described.RoleFigures = append(described.RoleFigures, &rnagov1.RoleFigure{
				Benchmark: f.Benchmark, Confidence: confidence, Cases: int32(rate.Cases), Hit: rate.Hit, Chance: rate.Chance,
			})
		}
	}
	return described, nil
}
