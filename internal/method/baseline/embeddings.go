package baseline

import (
	"context"

	"rnago/embedding"
	"rnago/internal/data/naming"
	"rnago/internal/method"
)

func node2vec(ctx context.Context, in *method.Input, s method.Settings) (method.Embedded, error) {
	o := embedding.DefaultNode2VecOptions()
	o.WalkOptions = walkOptions(s)
	vectors, err := embedding.Node2Vec(ctx, in.Network.Graph(nil), o)
	return method.OverVectors(in, vectors, s), err
}

// metapaths lead from each kind of RNA through proteins and back, and among proteins alone.
var metapaths = [][]naming.Kind{
	{naming.MiRNA, naming.Protein, naming.Protein, naming.MiRNA},
	{naming.MiRNA, naming.MiRNA, naming.Protein, naming.MiRNA},
	{naming.LncRNA, naming.Protein, naming.Protein, naming.LncRNA},
	{naming.LncRNA, naming.MiRNA, naming.Protein, naming.LncRNA},
	{naming.Protein, naming.Protein},
}

func metapath2vec(ctx context.Context, in *method.Input, s method.Settings) (method.Embedded, error) {
	var paths [][]uint8
	for _, path := range metapaths {
		paths = append(paths, nodeTypes(path))
	}
	vectors, err := embedding.Metapath2Vec(ctx, in.Network.Graph(nil), nodeTypes(in.Kinds), paths, walkOptions(s))
	return method.OverVectors(in, vectors, s), err
}

func hin2vec(ctx context.Context, in *method.Input, s method.Settings) (method.Embedded, error) {
	vectors, err := embedding.Hin2Vec(ctx, in.Network.Graph(nil), nodeTypes(in.Kinds), walkOptions(s))
	return method.OverVectors(in, vectors, s), err
}

// plnrGO is PmiRGO on the network without miRNAs.
func plnrGO(ctx context.Context, in *method.Input, s method.Settings) (method.Embedded, error) {
	vectors, err := embedding.DeepWalk(ctx, in.Network.Graph(without(in, naming.MiRNA)), walkOptions(s))
	return method.OverVectors(in, vectors, s), err
}

func walkOptions(s method.Settings) embedding.WalkOptions {
	s.Walk.Seed = s.Seed
	return s.Walk
}

func nodeTypes(kinds []naming.Kind) []uint8 {
	types := make([]uint8, len(kinds))
	for i, kind := range kinds {
		types[i] = uint8(kind)
	}
	return types
}
