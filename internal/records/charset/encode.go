package charset

import "strings"

// standIns are the usual substitutes for characters that legacy encodings lack.
var standIns = map[rune]rune{'☗': '▲', '☖': '△', '⛊': '▼', '⛉': '▽', '〜': '～', '−': '－', '—': '―', '‖': '∥', '\u00a0': ' '}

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
				written[r], lacking = '?', append(lacking, r)
				if standIn, ok := standIns[r]; ok && fits(standIn) {
					written[r] = standIn
				}
			}
		}
		return written[r]
	}, text)
	data, err = encoder.Bytes([]byte(text))
	return data, lacking, err
}
