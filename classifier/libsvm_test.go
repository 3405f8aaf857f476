package classifier

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rnago/matrix"
)

// libsvm runs LIBSVM's programs (Debian's libsvm-tools) in a folder of its own.
type libsvm struct {
	*testing.T
	dir string
}

func newLIBSVM(t *testing.T) libsvm {
	if _, err := exec.LookPath("svm-train"); err != nil {
		t.Skip("LIBSVM is not installed")
	}
	return libsvm{t, t.TempDir()}
}

func (l libsvm) check(err error) {
	if l.Helper(); err != nil {
		l.Fatal(err)
	}
}

func (l libsvm) write(name string, data []byte) {
	l.check(os.WriteFile(filepath.Join(l.dir, name), data, 0o600))
}

func (l libsvm) read(name string) []byte {
	data, err := os.ReadFile(filepath.Join(l.dir, name))
	l.check(err)
	return data
}

func (l libsvm) writeData(name string, vectors matrix.Dense, positives []int32) {
	var text []byte
	for row := range vectors.Rows {
		label := float32(-1)
		if slices.Contains(positives, int32(row)) {
			label = 1
		}
		text = appendLine(text, label, vectors.Row(row))
	}
	l.write(name, text)
}

func (l libsvm) run(line string) {
	words := strings.Fields(line)
	command := exec.CommandContext(l.Context(), words[0], words[1:]...)
	command.Dir = l.dir
	if output, err := command.CombinedOutput(); err != nil {
		l.Fatalf("%s: %v\n%s", line, err, output)
	}
}

func (l libsvm) column(name string, header, column int) (values []float32) {
	for _, line := range slices.Collect(strings.Lines(string(l.read(name))))[header:] {
		value, err := strconv.ParseFloat(strings.Fields(line)[column], 32)
		l.check(err)
		values = append(values, float32(value))
	}
	return values
}

// agreeWithLIBSVM trains both solvers on all the vectors and compares them on the queries.
func agreeWithLIBSVM(t *testing.T, vectors matrix.Dense, positives []int32, queries matrix.Dense, c, gamma float64) {
	l := newLIBSVM(t)
	model := mustTrain(t, vectors, [][]int32{positives}, Options{C: c, Gamma: gamma, MaxPerClass: vectors.Rows, MinNegatives: vectors.Rows})
	l.writeData("examples", vectors, positives)
	l.writeData("queries", queries, nil)

	// LIBSVM runs almost to the optimum, so that the difference is our solver's alone.
	half := float64(vectors.Rows) / 2
	l.run(fmt.Sprintf("svm-train -e 1e-6 -c %g -g %g -w1 %g -w-1 %g examples theirs",
		c, gamma, half/float64(len(positives)), half/float64(vectors.Rows-len(positives))))
	// svm-predict prints decision values only for a regression, which it evaluates by the same formula.
	l.write("theirs", bytes.Replace(l.read("theirs"), []byte("c_svc"), []byte("epsilon_svr"), 1))
	l.run("svm-predict queries theirs decisions")
	ours := decisions(model, queries).Data
	decisionGap := largestDifference(ours, l.column("decisions", 0, 0))

	var exported bytes.Buffer
	l.check(model.WriteLIBSVM(&exported, 0))
	l.write("ours", exported.Bytes())
	l.run("svm-predict -b 1 queries ours probabilities")
	for i := range ours {
		model.Probabilities(ours[i : i+1])
	}
	probabilityGap := largestDifference(ours, l.column("probabilities", 1, 1))

	t.Logf("%d of %d positive: decision values differ by up to %.1e, exported probabilities by %.1e", len(positives), vectors.Rows, decisionGap, probabilityGap)
	if decisionGap > Tolerance || probabilityGap > 1e-5 {
		t.Fail()
	}
}

// The smallest C leaves every coefficient at its bound.
func TestAgreesWithLIBSVM(t *testing.T) {
	vectors, positives := planted(250, 24, []int{125, 15, 200}, 0.1)
	queries, _ := planted(400, 24, nil, 0)
	for term, c := range []float64{0.01, 1, 10} {
		agreeWithLIBSVM(t, vectors, positives[term], queries, c, 1.5)
	}
}
