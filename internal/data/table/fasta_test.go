package table_test

import (
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/table"
)

func TestFASTARecordsAreIDs(t *testing.T) {
	const records = ">a first, with a comma\nUGGA\ngugu\n\n; a comment\n> b\tsecond\nAC GT\n>c\n>\nUUU"
	for _, text := range []string{records, "Novel miRNAs\r\n\r\n" + strings.ReplaceAll(records, "\n", "\r\n")} {
		list, err := table.OpenIDs(strings.NewReader(text), "in", table.IDOptions{Resolve: func([]string) (table.Genes, error) { return nil, nil }})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for id, err := range list.IDs() {
			if got = append(got, id.Text); err != nil {
				t.Fatal(err)
			}
		}
		if want := []string{"a|UGGAgugu", "b|ACGT", "c", "UUU"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
