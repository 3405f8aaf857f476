package fetch

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"rnago/internal/data/table"
)

// DefaultAddresses lists the public releases, in the form that [ReadAddresses] reads.
//
//go:embed addresses.yaml
var DefaultAddresses string

// An Address says where a file comes from and what sources.yaml says of it.
// The comment in [DefaultAddresses] explains the fields.
type Address struct {
	File, URL, Manual, Expect, Terms, Section, Entry, Gives string
	Also                                                    map[string]string
	Tissues                                                 map[string][]string
	Optional                                                bool
	RSAKeyExchange                                          bool `yaml:"rsa_key_exchange"`
}

const ontologySection = "ontology"

var (
	listSections = []string{"names", "annotations", "positions", "expression", "interactions"}
	// A name cannot leave the folder, and needs no quotes in YAML.
	fileName = regexp.MustCompile(`^\w[\w.+-]*$`)
)

// ReadAddresses reads a list of addresses.
func ReadAddresses(r io.Reader) ([]Address, error) {
	data, err := table.ReadDocument(r)
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	var addresses []Address
	if err := decoder.Decode(&addresses); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(addresses) == 0 {
		return nil, errors.New("the file lists no addresses")
	}
	taken := map[string]bool{manifestFile: true, spareManifestFile: true, recordFile: true}
	for _, a := range addresses {
		switch name := strings.ToLower(a.File); {
		case a.File == "" && a.URL == "" && a.Section == "" && a.Gives != "":
		case !fileName.MatchString(name) || taken[name]:
			return nil, fmt.Errorf("file %.80q: each file needs a name of its own, of letters, digits and ._+-", a.File)
		case (a.URL == "") == (a.Manual == ""):
			return nil, fmt.Errorf("%s: give either url or manual", a.File)
		case a.URL != "" && !strings.HasPrefix(a.URL, "https://") && !strings.HasPrefix(a.URL, "http://"):
			return nil, fmt.Errorf("%s: the url must start with https:// or http://", a.File)
		case a.Section != "" && a.Section != ontologySection && isUnknownSection(a.Section) || slices.ContainsFunc(slices.Collect(maps.Keys(a.Also)), isUnknownSection):
			return nil, fmt.Errorf("%s: the section must be ontology, %s", a.File, strings.Join(listSections, ", "))
		default:
			taken[name] = true
		}
	}
	return addresses, nil
}

func isUnknownSection(name string) bool { return !slices.Contains(listSections, name) }

// manifest returns the sources.yaml for the addresses. An entry that needs an absent optional file is a comment.
func manifest(addresses []Address, present func(file string) bool) []byte {
	var text bytes.Buffer
	text.WriteString("# Written by rnago fetch. Paths are relative to this file.\n")
	for _, a := range addresses {
		if a.Section == ontologySection {
			fmt.Fprintf(&text, "ontology: %s\n", a.File)
		}
	}
	for _, section := range listSections {
		fmt.Fprintf(&text, "\n%s:\n", section)
		for _, a := range addresses {
			keys, listed := a.Also[section]
			if a.Section == section {
				keys, listed = a.Entry, true
			}
			if !listed {
				continue
			}
			entry, indent := fmt.Sprintf("file: %s, %s", a.File, strings.Join(strings.Fields(keys), " ")), "  "
			if slices.ContainsFunc(addresses, func(b Address) bool {
				return b.Optional && !present(b.File) && strings.Contains(entry+",", ": "+b.File+",")
			}) {
				indent = "  # "
			}
			if a.Tissues != nil {
				entry += ", tissues: {"
				for _, tissue := range slices.Sorted(maps.Keys(a.Tissues)) {
					samples, _ := json.Marshal(a.Tissues[tissue]) // JSON is YAML
					entry += fmt.Sprintf("\n%s    %q: %s,", indent, tissue, samples)
				}
				entry += "}"
			}
			fmt.Fprintf(&text, "%s- {%s}\n", indent, entry)
		}
	}
	return text.Bytes()
}
