package server

import (
	"net"
	"sync"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc/mem"
)

const (
	// backlogShare is the part of the limit on unsent replies that one connection may hold before its calls are refused.
	backlogShare = 8
	// replyOverhead is about what the transport keeps for a call until its reply is sent.
	replyOverhead = 2 << 10
	// leastPooled is the least capacity of a buffer whose release gRPC reports.
	leastPooled = 1<<10 + 1
)

// connections bounds the open connections of some listeners, and the replies that wait on them for their callers to read.
type connections struct {
	open      *quota
	unsent    atomic.Int64 // bytes
	maxUnsent int64
	backlog   refusal
	evictions prometheus.Counter
	all       sync.Map // of *conn
}

func newConnections(limit, maxUnsent int, m *metrics) *connections {
	return &connections{
		open: m.newQuota("connections", limit, "connections"), maxUnsent: int64(maxUnsent),
		backlog:   m.busy("unread_replies", "too many replies wait to be read on this connection; read them, then retry"),
		evictions: m.evictions,
	}
}

// A boundedListener closes at once the connections that are past the limit, so that their clients try another replica.
type boundedListener struct {
	net.Listener
	*connections
}

func (l boundedListener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if l.open.take(1) == nil {
			c := &conn{Conn: accepted, among: l.connections}
			l.all.Store(c, nil)
			return c, nil
		}
		_ = accepted.Close()
	}
}

// A conn is a connection that counts its unsent replies.
type conn struct {
	net.Conn
	among  *connections
	mu     sync.Mutex
	unsent int64
	closed bool
}

// A peerAddr leads from a call to its connection: the address is all that gRPC and TLS pass on.
type peerAddr struct {
	net.Addr
	conn *conn
}

func (c *conn) RemoteAddr() net.Addr { return peerAddr{c.Conn.RemoteAddr(), c} }

// Close also stops counting the unsent replies, which the transport drops without notice.
func (c *conn) Close() error {
	c.mu.Lock()
	if !c.closed {
		c.among.unsent.Add(-c.unsent)
		c.among.open.give(1)
		c.among.all.Delete(c)
		c.closed, c.unsent = true, 0
	}
	c.mu.Unlock()
	return c.Conn.Close()
}

func (c *conn) abort() { _ = c.Close() }

// add changes the count of unsent bytes and returns it.
func (c *conn) add(bytes int) int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed && bytes != 0 {
		c.unsent += int64(bytes)
		c.among.unsent.Add(int64(bytes))
	}
	return c.unsent
}

func (c *conn) checkBacklog() error {
	if c.add(0) > c.among.maxUnsent/backlogShare {
		return c.among.backlog.count()
	}
	return nil
}

// hold counts a reply until [conn.Put] is called with it. Past the limit on all unsent
// replies it closes the connection with the most, which is the only way to drop them.
func (c *conn) hold(reply []byte) {
	c.add(cap(reply) + replyOverhead)
	if c.among.unsent.Load() <= c.among.maxUnsent {
		return
	}
	worst := c
	for key := range c.among.all.Range {
		if other := key.(*conn); other.add(0) > worst.add(0) {
			worst = other
		}
	}
	c.among.evictions.Inc()
	worst.abort()
}

// buffer holds a reply until gRPC has written it.
func (c *conn) buffer(reply []byte) mem.Buffer {
	if cap(reply) < leastPooled {
		reply = append(make([]byte, 0, leastPooled), reply...)
	}
	c.hold(reply)
	return mem.NewBuffer(&reply, c)
}

// Put implements [mem.BufferPool], through which gRPC says that a reply is sent.
func (c *conn) Put(reply *[]byte) { c.add(-cap(*reply) - replyOverhead) }

// Get completes [mem.BufferPool].
func (*conn) Get(size int) *[]byte { return new(make([]byte, size)) }
