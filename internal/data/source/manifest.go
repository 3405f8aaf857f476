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

// An entry is one source in a sources.yaml.
type entry struct {
	File       string  `yaml:"file"`
	Format     string  `yaml:"format"`
	Sheet      string  `yaml:"sheet"`
	ID         string  `yaml:"id"`
	From       string  `yaml:"from"`
	To         string  `yaml:"to"`
	Weight     string  `yaml:"weight"`
	Evidence   string  `yaml:"evidence"`
	Info       string  `yaml:"info"`
	Aliases    string  `yaml:"aliases"`
	MinScore   float64 `yaml:"min_score"`
	TextMining bool    `yaml:"text_mining"`

	format format
}

// A manifest is a sources.yaml.
type manifest struct {
	dir, ontologyFile string
	entries           []entry // by section, then as listed
}

func (m *manifest) path(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(m.dir, filepath.FromSlash(file))
}

func readManifest(path string) (*manifest, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := table.ReadDocument(file)
	m := &manifest{dir: filepath.Dir(path)}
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
	for _, s := range sections {
		keys = append(keys, string(s))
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
	for _, s := range sections {
		if err := m.parseSection(s, values[string(s)]); err != nil {
			return err
		}
	}
	if len(m.entries) == 0 || m.entries[0].format.section != namesSection {
		return errors.New("no name table is listed under \"names\"")
	}
	return nil
}

func (m *manifest) parseSection(s section, list *yaml.Node) error {
	if list == nil || list.Tag == "!!null" {
		return nil
	}
	if list.Kind != yaml.SequenceNode {
		return fmt.Errorf("line %d: %s must be a list of entries such as \"- {file: NAME, format: FORMAT}\"", list.Line, s)
	}
	for _, item := range list.Content {
		e, err := parseEntry(s, item)
		if err != nil {
			return err
		}
		if m.entries = append(m.entries, e); len(m.entries) > maxSources {
			return fmt.Errorf("line %d: more than %d sources", item.Line, maxSources)
		}
	}
	return nil
}

func parseEntry(s section, item *yaml.Node) (entry, error) {
	e := entry{TextMining: true}
	values, err := mapping(item)
	if err != nil {
		return e, err
	}
	if err := item.Decode(&e); err != nil {
		return e, err
	}
	e.Format, e.Evidence = strings.ToLower(e.Format), strings.ToLower(e.Evidence)
	if e.format = formats[e.Format]; e.format.section != s {
		return e, fmt.Errorf("line %d: the format %q is not one for %s: %s", item.Line, e.Format, s, strings.Join(formatsOf(s), ", "))
	}
	required := append([]string{"file", "format"}, e.format.required...)
	if err := onlyKeys(values, slices.Concat(required, e.format.optional, []string{"sheet"})); err != nil {
		return e, err
	}
	for _, key := range required {
		if values[key] == nil || values[key].Value == "" {
			return e, fmt.Errorf("line %d: the format %s needs %q", item.Line, e.Format, key)
		}
	}
	switch {
	case !slices.Contains([]string{"", "strong", "weak"}, e.Evidence):
		return e, fmt.Errorf("line %d: evidence is %q; it must be strong or weak", item.Line, e.Evidence)
	case !(e.MinScore >= 0 && e.MinScore <= fullScore):
		return e, fmt.Errorf("line %d: min_score is %v; it must be from 0 to %d", item.Line, e.MinScore, fullScore)
	}
	return e, nil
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
