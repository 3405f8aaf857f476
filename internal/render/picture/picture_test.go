package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rnago/ontology"
)

const smallOBO = `format-version: 1.2

[Term]
id: GO:0000001
name: process
namespace: biological_process

[Term]
id: GO:0000002
name: </text><script>alert("&")</script>
namespace: biological_process
is_a: GO:0000001

[Term]
id: GO:0000003
name: a step of it
namespace: biological_process
is_a: GO:0000001
relationship: part_of GO:0000002

[Term]
id: GO:0000004
name: not drawn
namespace: biological_process
is_a: GO:0000001
`

func TestPictureShowsAncestorsRelationsAndText(t *testing.T) {
	dag, err := ontology.Parse(strings.NewReader(smallOBO))
	if err != nil {
		t.Fatal(err)
	}
	step, _ := dag.Named("a step of it")
	var svg bytes.Buffer
	score := func(term ontology.Term) float32 { return 1 / float32(1+len(dag.Ancestors(term))) }
	if err := WriteSVG(&svg, dag, "<b>\x00RNA", []ontology.Term{step}, Scores, score); err != nil {
		t.Fatal(err)
	}
	type element struct {
		Class string `xml:"class,attr"`
		Arrow string `xml:"marker-end,attr"`
		Title string `xml:"title"`
		Rect  struct {
			Fill string `xml:"fill,attr"`
		} `xml:"rect"`
	}
	var parsed struct {
		Title  string    `xml:"title"`
		Links  []element `xml:"path"`
		Groups []element `xml:"g"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &parsed); err != nil {
		t.Fatal(err)
	}
	got := []string{parsed.Title}
	for _, g := range parsed.Groups[1:] { // after the legend
		got = append(got, g.Class+"|"+g.Title+"|"+g.Rect.Fill)
	}
	for _, link := range parsed.Links {
		if link.Arrow != "" {
			got = append(got, link.Class)
		}
	}
	want := []string{
		"<b>\uFFFDRNA",
		"term dark|GO:0000001 process|#1060a8",
		`term|GO:0000002 </text><script>alert("&")</script>|#83add3`,
		"term top|GO:0000003 a step of it|#aac7e2",
		"is_a", "is_a", "part_of",
	}
	if !slices.Equal(got, want) || strings.Contains(svg.String(), "<script") {
		t.Errorf("got %q\nwant %q", got, want)
	}

	if err := WriteSVG(io.Discard, dag, "none", nil, Scores, score); err != nil {
		t.Errorf("no terms: %v", err)
	}
	if WriteSVG(io.Discard, dag, "many", make([]ontology.Term, MaxTerms+1), Scores, score) == nil {
		t.Error("too many terms gave no error")
	}
}

func TestLayoutKeepsBoxesApartAndLinksWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var obo strings.Builder
		terms := make([]ontology.Term, rapid.IntRange(1, 30).Draw(t, "terms"))
		for i := range terms {
			terms[i] = ontology.Term(i)
			fmt.Fprintf(&obo, "[Term]\nid: GO:%07d\nname: t%d\nnamespace: biological_process\n", i, i)
			for range min(i, rapid.IntRange(1, 3).Draw(t, "parents")) {
				tag := rapid.SampledFrom([]string{"is_a:", "relationship: part_of"}).Draw(t, "relation")
				fmt.Fprintf(&obo, "%s GO:%07d\n", tag, rapid.IntRange(0, i-1).Draw(t, "parent"))
			}
		}
		dag, err := ontology.Parse(strings.NewReader(obo.String()))
		if err != nil {
			t.Fatal(err)
		}
		l := newLayout(dag, terms)
		for _, layer := range l.layers {
			edge := -0.001
			for _, v := range layer {
				if v.x-v.width()/2 < edge || v.x+v.width()/2 > l.width {
					t.Fatalf("term %d overlaps its neighbour or the border", v.term)
				}
				edge = v.x + v.width()/2
				var reached []ontology.Term
				for _, upper := range v.above {
					for upper.passing {
						upper = upper.above[0]
					}
					reached = append(reached, upper.term)
				}
				if !v.passing && !slices.Equal(reached, dag.Parents(v.term)) {
					t.Fatalf("term %d is linked to %v, want %v", v.term, reached, dag.Parents(v.term))
				}
			}
		}
	})
}

func TestWrap(t *testing.T) {
	for name, want := range map[string]string{
		"miRNA-mediated gene silencing":  "miRNA-mediated gene |silencing",
		strings.Repeat("x", 40):          strings.Repeat("x", 23) + "…",
		strings.Repeat("abcdefghij ", 9): strings.Repeat("abcdefghij abcdefghij |", 3) + "abcdefghij abcdefghij…",
	} {
		var got []string
		for _, line := range wrap(name) {
			got = append(got, line.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("wrap(%q) = %q, want %q", name, got, want)
		}
	}
}
