package source

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"rnago/internal/data/table"
)

const maxSources = 1000

// An Entry is one source in a sources.yaml.
type Entry struct {
	Path   string `yaml:"file"`
	Format string `yaml:"format"`
	Sheet  string `yaml:"sheet"`
	// MaxUnknown overrides the format's.
	MaxUnknown float64 `yaml:"max_unknown"`

	format Format
	node   *yaml.Node
}

// Decode sets the fields of a struct from the entry's keys, by their yaml tags.
func (e Entry) Decode(keys any) error { return e.node.Decode(keys) }

// Key returns the text of a key, or "" if the entry lacks it.
func (e Entry) Key(name string) (text string) {
	if values, _ := mapping(e.node); values[name] != nil {
		_ = values[name].Decode(&text) // parseEntry refuses what is not text, unless the format has a Check
	}
	return text
}

// Errorf returns an error that gives the entry's line.
func (e Entry) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", e.node.Line, fmt.Sprintf(format, args...))
}

// A manifest is a sources.yaml.
type manifest struct {
	dir, ontologyFile string
	formats           []Format
	entries           []Entry // by section, then as listed
}

func (m *manifest) path(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(m.dir, filepath.FromSlash(file))
}

func readManifest(path string, formats []Format) (*manifest, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := table.ReadDocument(file)
	m := &manifest{dir: filepath.Dir(path), formats: formats}
	if err == nil {
		err = m.parse(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func (m *manifest) parse(data []byte) error {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return err
	}
	if len(document.Content) == 0 {
		return table.ErrEmpty
	}
	keys := []string{"ontology"}
	for _, format := range m.formats {
		if !slices.Contains(keys, string(format.Section)) {
			keys = append(keys, string(format.Section))
		}
	}
	values, err := mapping(document.Content[0])
	if err != nil {
		return err
	}
	if err := onlyKeys(values, keys); err != nil {
		return err
	}
	if values["ontology"] == nil || values["ontology"].Value == "" {
		return errors.New("no ontology file is named; add a line such as \"ontology: go-basic.obo\"")
	}
	m.ontologyFile = values["ontology"].Value
	for _, s := range keys[1:] {
		if err := m.parseSection(Section(s), values[s]); err != nil {
			return err
		}
	}
	if len(m.entries) == 0 || m.entries[0].format.Section != namesSection {
		return errors.New("no name table is listed under \"names\"")
	}
	return nil
}

func (m *manifest) parseSection(s Section, list *yaml.Node) error {
	if list == nil || list.Tag == "!!null" {
		return nil
	}
	if list.Kind != yaml.SequenceNode {
		return fmt.Errorf("line %d: %s must be a list of entries such as \"- {file: NAME, format: FORMAT}\"", list.Line, s)
	}
	for _, item := range list.Content {
		e, err := m.parseEntry(s, item)
		if err != nil {
			return err
		}
		if m.entries = append(m.entries, e); len(m.entries) > maxSources {
			return fmt.Errorf("line %d: more than %d sources", item.Line, maxSources)
		}
	}
	return nil
}

func (m *manifest) parseEntry(s Section, item *yaml.Node) (Entry, error) {
	e := Entry{node: item}
	values, err := mapping(item)
	if err != nil {
		return e, err
	}
	if err := item.Decode(&e); err != nil {
		return e, err
	}
	e.Format = strings.ToLower(e.Format)
	var names []string
	for _, format := range m.formats {
		if format.Section == s {
			if names = append(names, format.Name); format.Name == e.Format {
				e.format = format
			}
		}
	}
	if e.format.Read == nil {
		slices.Sort(names)
		return e, e.Errorf("the format %q is not one for %s: %s", e.Format, s, strings.Join(names, ", "))
	}
	required := append([]string{"file", "format"}, e.format.Required...)
	if err := onlyKeys(values, slices.Concat(required, e.format.Optional, []string{"sheet", "max_unknown"})); err != nil {
		return e, err
	}
	for _, key := range required {
		if values[key] == nil || values[key].Value == "" {
			return e, e.Errorf("the format %s needs %q", e.Format, key)
		}
	}
	if values["max_unknown"] != nil && !(e.MaxUnknown > 0 && e.MaxUnknown <= 1) {
		return e, e.Errorf("max_unknown is %v; it must be a share above 0 and up to 1", e.MaxUnknown)
	}
	if e.format.Check != nil {
		return e, e.format.Check(e)
	}
	return e, e.Decode(&map[string]string{})
}

// mapping returns a node's values by key, and rewrites the keys in lower case with underscores.
func mapping(node *yaml.Node) (map[string]*yaml.Node, error) {
	if node.Kind != yaml.MappingNode {
		return nil, fmt.Errorf("line %d: expected \"key: value\" pairs, found %.40q", node.Line, node.Value)
	}
	values := map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		key.Value = strings.ReplaceAll(strings.ToLower(key.Value), "-", "_")
		if values[key.Value] != nil {
			return nil, fmt.Errorf("line %d: %.40q is given twice", key.Line, key.Value)
		}
		if value.Alias != nil {
			value = value.Alias
		}
		values[key.Value] = value
	}
	return values, nil
}

func onlyKeys(values map[string]*yaml.Node, allowed []string) error {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(allowed, key) {
			return fmt.Errorf("line %d: unknown key %.40q; here the keys are %s", values[key].Line, key, strings.Join(allowed, ", "))
		}
	}
	return nil
}
