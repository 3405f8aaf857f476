package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"rnago/internal/eval"
)

// Outputs are the places that results go to.
type Outputs []func(*eval.Results) error

// NewOutputs prints tables to stdout, or JSON if jsonPath is "-", and writes the
// files whose paths are not empty. It tries the paths at once, as a run may take hours.
func NewOutputs(stdout io.Writer, jsonPath, htmlPath string) (Outputs, error) {
	show := WriteText
	if jsonPath == "-" {
		show, jsonPath = WriteJSON, ""
	}
	var outputs Outputs
	for _, file := range []struct {
		path, extension string
		write           func(io.Writer, *eval.Results) error
	}{{jsonPath, ".json", WriteJSON}, {htmlPath, ".html", WriteHTML}} {
		if file.path == "" {
			continue
		}
		if err := checkWritable(file.path, file.extension); err != nil {
			return nil, err
		}
		outputs = append(outputs, func(results *eval.Results) error {
			var content bytes.Buffer
			if err := file.write(&content, results); err != nil {
				return err
			}
			return maybe.WriteFile(file.path, content.Bytes(), 0o666)
		})
	}
	if jsonPath != "" && filepath.Clean(jsonPath) == filepath.Clean(htmlPath) {
		return nil, fmt.Errorf("%s is named for both JSON and HTML", jsonPath)
	}
	return append(outputs, func(results *eval.Results) error { return show(stdout, results) }), nil
}

// checkWritable replaces only files of the output's own kind, so that a slip cannot destroy an input.
func checkWritable(path, extension string) error {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || !strings.EqualFold(filepath.Ext(path), extension)) {
		return fmt.Errorf("%s exists and is not a %s file; choose another name", path, extension)
	}
	trial, err := os.CreateTemp(filepath.Dir(path), ".trial-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// Write writes to every output, even if one fails.
func (o Outputs) Write(results *eval.Results) error {
	var errs []error
	for _, write := range o {
		errs = append(errs, write(results))
	}
	return errors.Join(errs...)
}

// WriteJSON writes everything that the results hold.
func WriteJSON(w io.Writer, results *eval.Results) error {
	return json.NewEncoder(w).Encode(results)
}
