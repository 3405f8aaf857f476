package naming

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// tidy removes what copying adds to a name: ligatures, invisible marks, quotes and space around it.
func tidy(query string) string {
	if strings.ContainsFunc(query, func(r rune) bool { return r >= utf8.RuneSelf }) {
		query = strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Cf, r) {
				return -1
			}
			return r
		}, norm.NFKC.String(query))
	}
	return strings.TrimFunc(query, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`"'“”‘’,;`, r)
	})
}

// fold returns the key of a name: in lower case, with a hyphen for each dash, dot, underscore or space.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '.' || r == '_' || r == ' ' || r >= utf8.RuneSelf && unicode.Is(unicode.Dash, r):
			return '-'
		case r == '∗':
			return '*'
		}
		return unicode.ToLower(r)
	}, name)
}

var (
	database = regexp.MustCompile(`^(?:uniprotkb|uniprot|rnacentral|ensembl|mirbase|refseq|ncbigene|geneid|entrez|gene):-?`)
	// The first group that matches is the id without its version, taxon or isoform.
	decoratedID = regexp.MustCompile(`^(?:(ens(?:mus)?[gt]\d{11}|[nx][mr]-\d{6,9})(?:-\d+){0,2}(?:-par-y)?|(urs[0-9a-f]{10})[-/]9606|(\d+)-0+|` +
		`loc(\d+)|([opq]\d[a-z0-9]{3}\d|[a-nr-z]\d(?:[a-z][a-z0-9]{2}\d){1,2})-\d+|(mi(?:mat)?\d{7})-\d+)$`)
	looseMiRNA   = regexp.MustCompile(`^(?:hsa-?)?(?:(let)|mir|mirna|microrna)-*(\d.*)$`)
	foreignMiRNA = regexp.MustCompile(`^([a-z]{3}|[a-z]{1,3}v(?:\d+[a-z]?)?)-(?:mir|let|lin|bantam)(?:[-\d]|$)`)
	foreignID    = regexp.MustCompile(`^(?:ens[a-z]{3}[gtp]\d{11}|urs[0-9a-f]{10}[-/]\d|mgi:|rgd:|fbgn\d|wbgene\d)`)
	date         = regexp.MustCompile(`^(?:(?:\d{1,2}[-/]+)?(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sept?|o[ck]t|nov|de[cz])(?:[-/]+\d{2,4})?-?|` +
		`\d{1,4}[-/]\d{1,2}[-/]\d{1,4}(?:[-t]\d+:[\d:]+)?)$`)
)

// canonical strips from an id's key the database before it and the version or taxon after it.
func canonical(key string) string {
	if strings.Contains(key, ":") {
		key = database.ReplaceAllString(key, "")
	}
	if strings.ContainsAny(key, "-/") || strings.HasPrefix(key, "loc") {
		return decoratedID.ReplaceAllString(key, "$1$2$3$4$5$6")
	}
	return key
}

// miRBaseKey returns the key that miRBase would have for a name such as miR21 or microRNA-21, or "".
func miRBaseKey(key string) string {
	switch parts := looseMiRNA.FindStringSubmatch(key); {
	case parts == nil:
		return ""
	case parts[1] != "":
		return "hsa-let-" + parts[2]
	default:
		return "hsa-mir-" + parts[2]
	}
}

// isForeign reports whether a key has the form of another species' miRNA or id.
func isForeign(key string) bool {
	if parts := foreignMiRNA.FindStringSubmatch(key); parts != nil {
		switch parts[1] {
		case "hsa", "has", "pre", "pri", "new", "nov", "put": // "has" is a common slip, not a species
			return false
		}
		return true
	}
	return foreignID.MatchString(key)
}
