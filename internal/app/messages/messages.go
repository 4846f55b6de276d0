// Package messages reads the app's words, for the page and for what is printed.
package messages

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
)

// Messages are one language's texts, by their keys.
type Messages map[string]string

// Load joins the message files of a language, among the app's files.
func Load(app fs.FS, language string) (Messages, error) {
	if strings.ContainsAny(language, `*?[\/.`) {
		return nil, fmt.Errorf("%.20q is not a language", language)
	}
	names, _ := fs.Glob(app, "messages/"+language+"/*.json") // the pattern is sound
	if len(names) == 0 {
		return nil, fmt.Errorf("there are no messages in %.20q", language)
	}
	messages := Messages{}
	for _, name := range names {
		data, err := fs.ReadFile(app, name)
		if err == nil {
			err = json.Unmarshal(data, &messages)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return messages, nil
}

// Say returns a message with its {placeholders} filled in, from their names and values in turn.
// For a key that has no message it returns the key, as the page does.
func (m Messages) Say(key string, namesAndValues ...any) string {
	text, found := m[key]
	if !found {
		return key
	}
	var pairs []string
	for i := 0; i < len(namesAndValues); i += 2 {
		pairs = append(pairs, fmt.Sprint("{", namesAndValues[i], "}"), fmt.Sprint(namesAndValues[i+1]))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
