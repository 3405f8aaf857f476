package main

import (
	"strings"
	"testing"
)

func TestEveryFormatSaysThatAMouseRNAWasAnsweredAsHuman(t *testing.T) {
	const formats = "table tsv json"
	for command, formats := range map[string]string{
		"annotate ID --all --limit 3": formats + " gaf cafa", "resolve ID": formats, "enrich ID H19 --fdr 1": formats, "explain ID GO:0010468": formats,
	} {
		for format := range strings.FieldsSeq(formats) {
			for id, isMouse := range map[string]bool{"Malat1": true, "MALAT1": false} {
				args := strings.Fields(strings.Replace(command, "ID", id, 1) + " --format " + format)
				stdout, stderr, err := execute(t.Context(), "", args...)
				if format == "cafa" {
					stdout = stderr
				}
				if err != nil || strings.Contains(stdout, "mouse") != isMouse {
					t.Errorf("%v: %v\n%.500s", args, err, stdout)
				}
			}
		}
	}
}
