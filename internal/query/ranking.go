package query

import (
	"sync"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// A rankingCache keeps recent rankings by score, which take every RNA's SVMs, so that their later pages come at once.
type rankingCache struct {
	mu       sync.Mutex
	rankings map[rankingKey][]kernel.Ranked
}

type rankingKey struct {
	position int
	kinds    kindSet
}

// get returns the cached ranking, or else computes it. The caller must not change it.
func (c *rankingCache) get(position int, kinds []naming.Kind, compute func() ([]kernel.Ranked, error)) ([]kernel.Ranked, error) {
	const most = 256 // 6 MB
	key := rankingKey{position, setOf(kinds)}
	c.mu.Lock()
	ranking, ok := c.rankings[key]
	c.mu.Unlock()
	if ok {
		return ranking, nil
	}
	ranking, err := compute()
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.rankings == nil || len(c.rankings) == most {
		c.rankings = map[rankingKey][]kernel.Ranked{}
	}
	c.rankings[key] = ranking
	return ranking, nil
}
