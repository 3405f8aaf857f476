package client

import (
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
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
	Args   []string
	File   string // a list or table; - is Stdin
	Column string // of the table; empty finds it
	Sheet  string // of a workbook with several
	Stdin  io.Reader
}

// All streams the ids. It asks the service about a few cells to find a table's header and column.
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
		input, name := l.Stdin, "standard input"
		if l.File != "-" {
			file, err := os.Open(l.File)
			if err != nil {
				yield(ID{}, err)
				return
			}
			defer file.Close()
			input, name = file, l.File
		}
		genes := recognizer{service: service}
		known := func(cell string) bool { return genes.knows(ctx, cell) }
		for id, err := range table.IDs(input, name, table.IDOptions{Column: l.Column, Sheet: l.Sheet, Known: known}) {
			if genes.err != nil { // the column may be the wrong one
				err = genes.err
			}
			if !yield(ID{sendable(id.Text), fmt.Sprintf("%s:%d", name, id.Line)}, err) || err != nil {
				return
			}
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

// sendable makes text fit for a request, without making an id of what was none.
func sendable(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), naming.MaxQuery+1)], "\uFFFD")
}

// A recognizer tells the ids of genes from other cells. It keeps the first error.
type recognizer struct {
	service rnagov1.AnnotationServiceClient
	err     error
}

func (r *recognizer) knows(ctx context.Context, cell string) bool {
	if r.err != nil {
		return false
	}
	var reply *rnagov1.ResolveNamesResponse
	reply, r.err = r.service.ResolveNames(ctx, &rnagov1.ResolveNamesRequest{Ids: []string{sendable(cell)}})
	return slices.ContainsFunc(reply.GetResolutions(), func(r *rnagov1.Resolution) bool {
		return !slices.Contains([]string{rnagov1.ReasonNotFound, rnagov1.ReasonInvalid, rnagov1.ReasonSpreadsheetDate}, r.GetUnresolved().GetReason())
	})
}
