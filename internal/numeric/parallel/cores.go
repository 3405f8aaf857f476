package parallel

import (
	"runtime"
	"sync/atomic"
)

// spare is the number of the scheduler's processors that stand for no core.
var spare atomic.Int64

// Cores returns the number of goroutines that a loop is spread over.
func Cores() int { return max(1, runtime.GOMAXPROCS(0)-int(spare.Load())) }

// Oversubscribe multiplies GOMAXPROCS, and leaves [Cores] as it is. While loops occupy every
// processor, Go looks at the network only every 10 ms and queues what it finds behind them.
// With processors to spare it does so at once, and the system lets a waking thread go first.
func Oversubscribe(factor int) {
	cores := Cores()
	spare.Store(int64((factor - 1) * cores))
	runtime.GOMAXPROCS(factor * cores)
}
