package query

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/ontology"
)

var (
	kindMessages = map[naming.Kind]rnagov1.Kind{
		naming.MiRNA:  rnagov1.Kind_KIND_MIRNA,
		naming.LncRNA: rnagov1.Kind_KIND_LNCRNA,
	}
	aspectMessages = [...]rnagov1.Aspect{
		ontology.BiologicalProcess: rnagov1.Aspect_ASPECT_BIOLOGICAL_PROCESS,
		ontology.MolecularFunction: rnagov1.Aspect_ASPECT_MOLECULAR_FUNCTION,
		ontology.CellularComponent: rnagov1.Aspect_ASPECT_CELLULAR_COMPONENT,
	}
)

func parseKind(asked rnagov1.Kind) (naming.Kind, error) {
	for kind, message := range kindMessages {
		if message == asked {
			return kind, nil
		}
	}
	return 0, invalid("kind is %v; it must be KIND_MIRNA or KIND_LNCRNA", asked)
}

// An aspectSet has a bit for each of GO's aspects.
type aspectSet uint8

const allAspects aspectSet = 1<<len(aspectMessages) - 1

func (s aspectSet) has(a ontology.Aspect) bool { return s>>a&1 != 0 }

func parseAspects(asked []rnagov1.Aspect) (aspectSet, error) {
	if len(asked) == 0 {
		return allAspects, nil
	}
	var set aspectSet
	for _, message := range asked {
		aspect := slices.Index(aspectMessages[:], message)
		if aspect < 0 {
			return 0, invalid("aspects holds %v, which is not an aspect of GO", message)
		}
		set |= 1 << aspect
	}
	return set, nil
}

func (e *Engine) aspect(t ontology.Term) rnagov1.Aspect {
	if aspect := e.model.Ontology.Aspect(t); allAspects.has(aspect) {
		return aspectMessages[aspect]
	}
	return rnagov1.Aspect_ASPECT_UNSPECIFIED
}

func (e *Engine) term(t ontology.Term) *rnagov1.Term {
	return &rnagov1.Term{Id: e.model.Ontology.ID(t), Name: e.model.Ontology.Name(t), Aspect: e.aspect(t)}
}

func (e *Engine) rna(node naming.Node) *rnagov1.RNA {
	names := e.model.Names
	return &rnagov1.RNA{
		Name:         names.Name(node),
		Accession:    names.Accession(node),
		Kind:         kindMessages[names.Kind(node)],
		RnacentralId: names.RNAcentral(node),
	}
}

func (e *Engine) rnas(nodes []naming.Node) []*rnagov1.RNA {
	messages := make([]*rnagov1.RNA, len(nodes))
	for i, node := range nodes {
		messages[i] = e.rna(node)
	}
	return messages
}

func (e *Engine) names(nodes []naming.Node) []string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = e.model.Names.Name(node)
	}
	return names
}

func evidenceMessage(evidence model.Evidence) *rnagov1.Evidence {
	return &rnagov1.Evidence{
		Proteins:       int32(evidence.Proteins),
		StrongProteins: int32(evidence.StrongProteins),
		Rnas:           int32(evidence.RNAs),
		Coexpressed:    int32(evidence.Coexpressed),
		None:           evidence.None(),
	}
}

// DescribeModel returns the API's description of a model.
func DescribeModel(info model.Info) *rnagov1.Model {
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
	return described
}
