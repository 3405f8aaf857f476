package model

import (
	"crypto/sha256"
	"encoding"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"

	"rnago/classifier"
	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

const (
	infoSection        sectionName = "info"
	ontologySection    sectionName = "ontology"
	namesSection       sectionName = "names"
	termsSection       sectionName = "terms"
	headsSection       sectionName = "heads"
	statisticsSection  sectionName = "statistics"
	miRNALayerSection  sectionName = "mirna-layer"
	miRNAScoresSection sectionName = "mirna-scores"
	annotationsSection sectionName = "annotations"
	targetsSection     sectionName = "targets"
)

func bankSection(i int) sectionName { return sectionName("bank-" + strconv.Itoa(i)) }
func viewSection(i int) sectionName { return sectionName("view-" + strconv.Itoa(i)) }

// Encode returns the model's stored form.
func (m *Model) Encode() ([]byte, error) {
	info, err := json.Marshal(m.Info)
	if err != nil {
		return nil, err
	}
	contents, err := m.contents()
	if err != nil {
		return nil, err
	}
	return packCompressed(append([]section{{infoSection, info}}, contents...))
}

// contents returns every section but the info.
func (m *Model) contents() (sections []section, err error) {
	marshal := func(name sectionName, value encoding.BinaryMarshaler) {
		var data []byte
		if err == nil {
			data, err = value.MarshalBinary()
		}
		sections = append(sections, section{name, data})
	}
	marshal(ontologySection, m.Ontology)
	marshal(namesSection, m.Names)
	sections = append(sections,
		section{termsSection, wire.AppendInts(nil, m.Terms().Terms())},
		section{headsSection, m.appendHeads(nil)},
		section{statisticsSection, m.appendStatistics(nil)})
	for i, view := range m.views() {
		marshal(bankSection(i), view.Bank)
		sections = append(sections, section{viewSection(i), appendView(nil, view, m.Info.Quantized)})
	}
	if m.miRNAs != nil {
		sections = append(sections, section{miRNALayerSection, appendLayer(nil, m.miRNAs)}, section{miRNAScoresSection, m.miRNAScores.append(nil)})
	}
	if m.tables != nil {
		sections = append(sections, section{annotationsSection, m.tables.appendAnnotations(nil)}, section{targetsSection, m.tables.appendTargets(nil)})
	}
	return sections, err
}

var versionPattern = regexp.MustCompile(`^\d{8}T\d{6}Z-[0-9a-f]{12}$`)

func (m *Model) setVersion() error {
	contents, err := m.contents()
	hash := sha256.New()
	for _, s := range contents {
		hash.Write(s.data)
	}
	m.Info.Version = fmt.Sprintf("%s-%.6x", m.Info.Created.Format("20060102T150405Z"), hash.Sum(nil))
	return err
}

// Decode checks and reads a stored model. Its error wraps [ErrCorrupt] or [ErrNewerFormat].
func Decode(file []byte) (*Model, error) {
	stored, err := unpack(file)
	if err != nil {
		return nil, err
	}
	m := &Model{Ontology: new(ontology.DAG), Names: new(naming.Catalog), scorer: new(scoring.Scorer)}
	_, layered := stored[miRNALayerSection]
	views := []*scoring.View{{Bank: new(classifier.OneVsRest)}}
	if layered {
		views = append(views, &scoring.View{Bank: new(classifier.OneVsRest)})
	}

	// First come the sections that set the sizes by which the others are checked.
	var readers []sectionReader
	for i, view := range views {
		readers = append(readers, sectionReader{bankSection(i), view.Bank.UnmarshalBinary})
	}
	err = readSections(stored, append(readers,
		sectionReader{namesSection, m.Names.UnmarshalBinary},
		sectionReader{ontologySection, m.Ontology.UnmarshalBinary},
		sectionReader{infoSection, m.readInfo})...)
	if err != nil {
		return nil, err
	}
	s := shape{nodes: m.Names.Len(), terms: m.Ontology.Len()}
	err = readSections(stored, columns(termsSection, func(r *wire.Reader) { m.scorer.Subset = m.Ontology.Subset(s.anyTerms(r)) }))
	if err != nil {
		return nil, err
	}
	s.scored = m.Terms().Len()

	readers = []sectionReader{
		columns(headsSection, func(r *wire.Reader) { m.readHeads(r, s, views) }),
		columns(statisticsSection, func(r *wire.Reader) { m.readStatistics(r, s) }),
	}
	if layered {
		readers = append(readers,
			columns(miRNAScoresSection, func(r *wire.Reader) { m.miRNAScores = readScoreTable(r, s); m.scorer.MiRNAs = m.miRNAScores }),
			columns(miRNALayerSection, func(r *wire.Reader) { m.miRNAs = readLayer(r, s, views[0].Bank.Len()) }))
	}
	for i, view := range views {
		readers = append(readers, columns(viewSection(i), func(r *wire.Reader) { readView(r, s, m.Terms(), view, m.Info.Quantized) }))
	}
	if m.Info.HasTables {
		m.tables = new(tables)
		readers = append(readers,
			columns(annotationsSection, func(r *wire.Reader) { m.tables.readAnnotations(r, s) }),
			columns(targetsSection, func(r *wire.Reader) { m.tables.readTargets(r, s) }))
	}
	if err := readSections(stored, readers...); err != nil {
		return nil, err
	}
	m.scorer.Kinds = m.Names.Kinds()
	m.link()
	return m, nil
}

func (m *Model) readInfo(data []byte) error {
	if err := json.Unmarshal(data, &m.Info); err != nil {
		return err
	}
	if !versionPattern.MatchString(m.Info.Version) {
		return fmt.Errorf("%.40q is no version", m.Info.Version)
	}
	return nil
}
