package client

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/table"
)

// An ID is a name or accession from a user.
type ID struct {
	Text string
	// Origin says where it came from, such as ids.csv:12. It is empty for an argument.
	Origin string
}

// Locate puts the id's origin, if it has one, before a message.
func (id ID) Locate(message string) string {
	if id.Origin == "" {
		return message
	}
	return id.Origin + ": " + message
}

// An IDList is ids given as arguments, followed by those in a file.
type IDList struct {
	Args  []string
	File  string // a list or table; - is Stdin
	Stdin io.Reader
	Name  string // what errors call the file, if not its path
	table.IDOptions
	Warn func(format string, args ...any) // is told which column was taken
}

// Read passes the file to read, once the service has helped to find its header and its ids.
func (l IDList) Read(ctx context.Context, service rnagov1.AnnotationServiceClient, read func(*table.IDTable) error) error {
	l.Resolve = func(cells []string) (table.Genes, error) { return genesAmong(ctx, service, cells) }
	return withFile(l.File, l.Stdin, func(input io.Reader, name string) error {
		t, err := table.OpenIDs(input, cmp.Or(l.Name, name), l.IDOptions)
		if err != nil {
			return err
		}
		defer t.Close()
		if l.Column == "" && l.Warn != nil && (t.Column > 0 || len(t.Header()) > 1) {
			l.Warn("%s: taking the ids from column %s", t.Name(), t.Describe(t.Column))
		}
		return read(t)
	})
}

// All streams the ids.
func (l IDList) All(ctx context.Context, service rnagov1.AnnotationServiceClient) iter.Seq2[ID, error] {
	return func(yield func(ID, error) bool) {
		for _, arg := range l.Args {
			if !yield(ID{Text: sendable(arg)}, nil) {
				return
			}
		}
		if l.File == "" {
			return
		}
		err := l.Read(ctx, service, func(t *table.IDTable) error {
			for id, err := range t.IDs() {
				if err != nil || !yield(ID{sendable(id.Text), fmt.Sprintf("%s:%d", t.Name(), id.Line)}, nil) {
					return err
				}
			}
			return nil
		})
		if err != nil {
			yield(ID{}, err)
		}
	}
}

// Collect returns the text of the ids, of which there may be as many as one request can hold.
func (l IDList) Collect(ctx context.Context, service rnagov1.AnnotationServiceClient) ([]string, error) {
	var texts []string
	for id, err := range l.All(ctx, service) {
		if err != nil {
			return nil, err
		}
		if len(texts) == rnagov1.MaxIDs {
			return nil, fmt.Errorf("%s: a list may hold at most %d ids", id.Origin, rnagov1.MaxIDs)
		}
		texts = append(texts, id.Text)
	}
	return texts, nil
}

func genesAmong(ctx context.Context, service rnagov1.AnnotationServiceClient, cells []string) (table.Genes, error) {
	resolutions, err := resolveAll(ctx, service, cells)
	genes := table.Genes{}
	for cell, r := range resolutions {
		if !slices.Contains([]string{rnagov1.ReasonNotFound, rnagov1.ReasonInvalid, rnagov1.ReasonSpreadsheetDate}, r.GetUnresolved().GetReason()) {
			genes[cell] = namesOf(r.GetRnas())
		}
	}
	return genes, err
}
