package browser

import (
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const desktop, phone = 1100, 360

type css = chromedp.CSS

func TestFindAnRNAWithTheKeyboardAlone(t *testing.T) {
	b := open(t, desktop, "/")
	b.do(chromedp.WaitVisible(css("#q:focus")), chromedp.KeyEvent("mir122"))
	b.do(chromedp.WaitVisible(css(`#suggestions li:first-child[data-link="/rna/hsa-miR-122-5p"]`)))
	b.follow(chromedp.KeyEvent(kb.ArrowDown + kb.Enter))
	b.isAt("/rna/hsa-miR-122-5p")
	b.shows("hsa-miR-122-5p", "liver", "Known", "Predicted", "targets")

	b.do(chromedp.KeyEvent(kb.Tab + kb.Enter + kb.Tab)) // past the header
	if focused := eval[string](b, `document.activeElement.href`); !strings.Contains(focused, "mirbase.org/mature/MIMAT0000421") {
		t.Errorf("the first link after the skip is %s", focused)
	}
	for _, host := range []string{"ebi.ac.uk/QuickGO/term/GO", "pubmed.ncbi.nlm.nih.gov/"} {
		if !eval[bool](b, fmt.Sprintf(`!!document.querySelector('main a[href*=%q]')`, host)) {
			t.Errorf("nothing links to %s", host)
		}
	}
	if !eval[bool](b, `(async img => { img.scrollIntoView(); await img.decode(); return img.naturalWidth > 0 })(document.querySelector(".graph img"))`) {
		t.Error("the picture is empty")
	}
}

func TestFromATermToAnRNAAndItsReasons(t *testing.T) {
	b := open(t, desktop, "/rna/XIST")
	b.follow(chromedp.SendKeys(css("#q"), "Angiogenesis"+kb.Enter))
	b.isAt("/term/GO:0001525")
	b.follow(chromedp.Click(css(`.tabs a[href$="=mirna"]`)))
	b.follow(chromedp.Click(css(`a[rel=next]`)))
	shared := open(t, desktop, strings.TrimPrefix(get(b, chromedp.Location()), site))
	shared.shows("angiogenesis", "51", "hsa-")
	name := eval[string](shared, `document.querySelector("td .name").innerText`)
	shared.follow(chromedp.Click(css(`td.number a`)))
	shared.isAt("/rna/" + name + "/GO:0001525")
	shared.shows(name+" and angiogenesis", "Support", "Score")
}

func TestANewSequenceIsAnsweredByItsSeed(t *testing.T) {
	b := open(t, desktop, "/search?q=UGGAGUGUCCGAUCGAUCGAUC")
	b.shows("by seed", "hsa-miR-122-5p", "Predicted")
	if !eval[bool](b, `Promise.all([...document.querySelectorAll('main a[href^="/rna/"]')].map(a => fetch(a.href))).then(all => all.every(reply => reply.ok))`) {
		t.Error("a link is dead")
	}
}

func TestErrorsSayWhatToDoNext(t *testing.T) {
	b := open(t, desktop, "/")
	for path, phrases := range map[string][]string{
		"/search?q=NEAAT1":         {"Close to", "NEAT1"},
		"/search?q=TP53":           {"protein-coding"},
		"/search?q=zzqqzzqq":       {"Nothing found", "Search for a miRNA"},
		"/rna/NEAAT1":              {"Choose one", "NEAT1"},
		"/term/GO:9999999":         {"no such term", "Search for"},
		"/term/GO:0001525?page=xx": {"Go back"},
		"/nowhere":                 {"no page at this address", "Search for"},
	} {
		if code := b.follow(chromedp.Navigate(site + path)); code >= 500 || code < 400 && !strings.HasPrefix(path, "/search") {
			t.Errorf("%s: status %d", path, code)
		}
		b.shows(phrases...)
	}
}

const hostile = `"><img src=x id=injected onerror=alert(1)><script id=injected>`

func TestUsersTextStaysText(t *testing.T) {
	b := open(t, desktop, "/")
	check := func() {
		t.Helper()
		if b.shows("<img src=x"); eval[bool](b, `!!document.getElementById("injected")`) {
			t.Errorf("%s took text for markup", get(b, chromedp.Location()))
		}
	}
	for _, path := range []string{"/search?q=" + url.QueryEscape(hostile), "/rna/" + url.PathEscape(hostile), "/term/" + url.PathEscape(hostile)} {
		b.do(chromedp.Navigate(site + path))
		check()
	}
	upload(b, "<img src=x id=injected>.csv", "gene\n"+strings.Join(muscle, "\n"))
	check()
}

// Textbook miRNAs of striated muscle and of white blood cells.
var (
	muscle = strings.Fields("miR-1-3p miR-133a-3p miR-133b miR-206 miR-208a-3p miR-208b-3p miR-499a-5p miR-486-5p miR-378a-3p")
	blood  = strings.Fields("miR-150-5p miR-155-5p miR-142-3p miR-142-5p miR-146a-5p miR-223-3p miR-342-3p miR-181a-5p")
)

// resultTable has made-up figures, in the columns of DESeq2.
func resultTable() string {
	table := ",baseMean,log2FoldChange,pvalue,padj\n"
	for i := range 900 {
		table += fmt.Sprintf("hsa-miR-%d,50,0.1,0.8,0.9\n", 3900+i)
	}
	for change, names := range map[int][]string{5: muscle, -5: blood} {
		for _, name := range names {
			table += fmt.Sprintf("hsa-%s,900,%d,1e-9,1e-7\n", name, change)
		}
	}
	return table
}

func upload(b tab, name, content string) int {
	b.Helper()
	file := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Navigate(site+"/enrich"), chromedp.SetUploadFiles(css("[name=file]"), []string{file}))
	return b.follow(chromedp.Click(css("main button")))
}

func TestAPastedListGivesAPlotAndDownloads(t *testing.T) {
	b := open(t, desktop, "/enrich")
	b.follow(chromedp.SetValue(css("[name=ids]"), strings.Join(muscle, "\n")), chromedp.Click(css("main button")))
	b.shows("muscle", "Methods")
	if !eval[bool](b, `document.querySelector("figure img").naturalWidth > 0`) {
		t.Error("the plot is empty")
	}
	dir := t.TempDir()
	if _, err := chromedp.Call(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir, EventsEnabled: new(true)}); err != nil {
		t.Fatal(err)
	}
	for format, want := range map[string]string{"tsv": "muscle", "svg": "<svg", "pdf": "%PDF", "png": "PNG", "html": "Methods"} {
		saved := func(e cdpbrowser.EventDownloadProgress) bool { return e.State == "completed" }
		get(b, chromedp.WaitEvent(cdpbrowser.DownloadProgress, saved, chromedp.Click(css("button[value="+format+"]"))))
		if content, err := os.ReadFile(filepath.Join(dir, "enrichment."+format)); !strings.Contains(string(content), want) {
			t.Errorf("the %s file holds %.100q: %v", format, content, err)
		}
	}
}

func TestAResultTableIsTestedInBothDirections(t *testing.T) {
	b := open(t, desktop, "/")
	upload(b, "deseq2.csv", resultTable())
	b.shows("deseq2.csv", "padj", "Up: 9 RNAs", "muscle", "Down: 8 RNAs")
	if code := upload(b, "notes.txt", "nothing\nuseful\n"); code != http.StatusBadRequest {
		t.Errorf("a file without ids gave status %d", code)
	}
	b.shows("Paste") // the form again
}

// views goes through one of each.
func views(b tab, visit func(name string)) {
	for name, path := range map[string]string{
		"home": "/", "mirna": "/rna/hsa-miR-29a-3p", "lncrna": "/rna/XIST", "arms": "/rna/MIR21", "mouse": "/rna/mmu-miR-122-5p", "term": "/term/GO:0007283",
		"why": "/rna/hsa-miR-29a-3p/GO:0030198", "search": "/search?q=apoptosis", "problem": "/rna/miR-29", "form": "/enrich",
	} {
		b.do(chromedp.Navigate(site + path))
		visit(name)
	}
	upload(b, "deseq2.csv", resultTable())
	visit("enrichment")
}

func TestEveryViewFitsAPhone(t *testing.T) {
	b := open(t, phone, "/")
	views(b, func(name string) {
		if width := eval[int](b, `document.documentElement.scrollWidth`); width > phone {
			t.Errorf("%s is %d pixels wide", name, width)
		}
	})
}

var (
	screenshot = flag.Bool("screenshot", false, "retake docs/page.png")
	gallery    = flag.String("gallery", "", "save a picture of every view in this folder")
)

func save(b tab, path string, picture chromedp.Action[[]byte]) {
	if err := os.WriteFile(path, get(b, picture), 0o644); err != nil {
		b.Fatal(err)
	}
}

func TestScreenshot(t *testing.T) {
	if !*screenshot {
		t.Skip("-screenshot is not set")
	}
	b := open(t, desktop, "/rna/hsa-miR-122-5p")
	b.do(chromedp.EmulateViewport(1040, 752, chromedp.EmulateScale(1.5)))
	save(b, root+"/docs/page.png", chromedp.CaptureScreenshot())
}

func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("-gallery is not set")
	}
	for _, width := range []int64{desktop, phone} {
		b := open(t, width, "/")
		views(b, func(name string) {
			eval[bool](b, `Promise.all([...document.images].map(img => (img.loading = "eager", img.decode()))).then(() => true)`)
			save(b, filepath.Join(*gallery, fmt.Sprintf("%s-%d.png", name, width)), chromedp.FullScreenshot(100))
		})
	}
}
