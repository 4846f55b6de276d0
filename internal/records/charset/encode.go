package charset

import "strings"

// substitutes has the usual replacements for characters that legacy encodings lack.
var substitutes = map[rune]rune{
	'☗': '▲', '☖': '△', '⛊': '▼', '⛉': '▽',
	'〜': '～', '−': '－', '—': '―', '‖': '∥', '\u00a0': ' ',
}

// Encode writes text in an encoding, and returns once each character that it
// lacks, for which a stand-in or "?" was written.
func Encode(text, name string) (data []byte, lacking []rune, err error) {
	s, err := lookUp(name)
	if err != nil {
		return nil, nil, err
	}
	encoder := s.NewEncoder()
	fits := func(r rune) bool {
		_, err := encoder.String(string(r))
		return err == nil
	}
	written := map[rune]rune{}
	text = strings.Map(func(r rune) rune {
		if _, seen := written[r]; !seen {
			written[r] = r
			if !fits(r) {
				written[r] = '?'
				lacking = append(lacking, r)
				if substitute, ok := substitutes[r]; ok && fits(substitute) {
					written[r] = substitute
				}
			}
		}
		return written[r]
	}, text)
	data, err = encoder.Bytes([]byte(text))
	return data, lacking, err
}
