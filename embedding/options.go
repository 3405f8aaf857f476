package embedding

// WalkOptions set up the methods that learn from random walks.
type WalkOptions struct {
	Walks      int // walks that start at each node
	Length     int // nodes in a walk
	Window     int // greatest distance along a walk at which two nodes count as near
	Dimensions int
	Seed       uint64
}

// DefaultWalkOptions are leaner than PmiRGO's 100 walks of length 80, window of 16 and 512 dimensions.
func DefaultWalkOptions() WalkOptions {
	return WalkOptions{Walks: 10, Length: 40, Window: 10, Dimensions: 128, Seed: 1}
}

// Node2VecOptions set up [Node2Vec]. With P and Q at 1 its walks are DeepWalk's.
type Node2VecOptions struct {
	WalkOptions
	P float64 // a step back is 1/P times as likely as a step to a neighbour of the last node
	Q float64 // a step away from the last node's neighbours is 1/Q times as likely
}

// DefaultNode2VecOptions lean towards exploring.
func DefaultNode2VecOptions() Node2VecOptions {
	return Node2VecOptions{WalkOptions: DefaultWalkOptions(), P: 1, Q: 0.5}
}

// RestartOptions set up the random walk with restart behind [PPMI].
type RestartOptions struct {
	Steps    int     // the distributions after 1 to Steps steps are summed
	Continue float64 // probability of taking a step instead of returning to the start
	Keep     int     // largest entries kept in each row; 0 keeps all
}

// DefaultRestartOptions walk three steps.
func DefaultRestartOptions() RestartOptions {
	return RestartOptions{Steps: 3, Continue: 0.5, Keep: 512}
}

// SpectralOptions set up [Spectral].
type SpectralOptions struct {
	Restart    RestartOptions
	Dimensions int
	Seed       uint64
}

// DefaultSpectralOptions give 256 dimensions.
func DefaultSpectralOptions() SpectralOptions {
	return SpectralOptions{Restart: DefaultRestartOptions(), Dimensions: 256, Seed: 1}
}

// DNGROptions set up [DNGR].
type DNGROptions struct {
	Restart    RestartOptions
	Hidden     []int   // widths of the layers between the input and the code
	Dimensions int     // width of the code, which is the embedding
	Epochs     int     // passes over the nodes, for each layer
	Batch      int     // nodes in a gradient step
	Noise      float64 // probability that an input is masked in training
	Rate       float64 // Adam's step size
	Seed       uint64
}

// DefaultDNGROptions are narrower than DNGRGO's layers of 10000, 3000, 1000 and 512.
func DefaultDNGROptions() DNGROptions {
	return DNGROptions{
		Restart: DefaultRestartOptions(), Hidden: []int{512}, Dimensions: 256,
		Epochs: 3, Batch: 256, Noise: 0.2, Rate: 0.001, Seed: 1,
	}
}
