package render

import (
	"bytes"
	"encoding/json"
	"io"

	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
)

// compactJSON returns the message on one line, without the random spaces of protojson.
func compactJSON(m proto.Message) ([]byte, error) {
	encoded, err := rnagov1.JSON.Marshal(m)
	if err != nil {
		return nil, err
	}
	var compact bytes.Buffer
	err = json.Compact(&compact, encoded)
	return compact.Bytes(), err
}

// write writes a reply as indented JSON, or else as the sheet that fill makes of it.
func write(w io.Writer, format Format, reply proto.Message, fill func(*sheet)) error {
	if format != JSON {
		s := newSheet(w, format)
		fill(s)
		return s.flush()
	}
	encoded, err := rnagov1.JSON.Marshal(reply)
	if err != nil {
		return err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, append(encoded, '\n'), "", "  "); err != nil {
		return err
	}
	_, err = indented.WriteTo(w)
	return err
}
