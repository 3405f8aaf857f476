package model

import (
	"encoding/json"
	"testing"
)

// Tamper returns the model's stored form after edit has changed one
// section, with a checksum that fits. Any index picks a section.
func Tamper(tb testing.TB, m *Model) func(index int, edit func([]byte) []byte) []byte {
	info, err := json.Marshal(m.Info)
	if err != nil {
		tb.Fatal(err)
	}
	contents, err := m.contents()
	if err != nil {
		tb.Fatal(err)
	}
	contents = append(contents, section{infoSection, info})
	return func(index int, edit func([]byte) []byte) []byte {
		sections := append([]section(nil), contents...)
		s := &sections[index%len(sections)]
		s.data = edit(append([]byte(nil), s.data...))
		return pack(sections, func(data []byte) []byte { return data })
	}
}
