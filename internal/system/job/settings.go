package job

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// task identifies saved work: its kind and its settings.
type task struct {
	Name     string          `json:"job"`
	Settings json.RawMessage `json:"settings"`
}

// checkSame says how the task that is saved in a place differs from the one wanted.
func (t task) checkSame(want task, place, advice string) error {
	if t.Name != want.Name {
		return fmt.Errorf("%s holds the job %q, not %q; %s", place, t.Name, want.Name, advice)
	}
	changes := differences("", decode(t.Settings), decode(want.Settings))
	if len(changes) == 0 {
		return nil
	}
	list := strings.Join(changes, "; ")
	return fmt.Errorf("%s was begun with other settings (%s); keep those, or %s", place, list, advice)
}

// decode keeps numbers as text, since a seed has more digits than a float.
func decode(valid json.RawMessage) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(valid))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // it came from the encoder or the decoder
	return value
}

// differences describes each field in which two JSON values differ. Items of a
// list count from 1.
func differences(path string, was, now any) (changes []string) {
	wasObject, _ := was.(map[string]any)
	nowObject, _ := now.(map[string]any)
	if wasObject != nil && nowObject != nil {
		either := maps.Clone(wasObject)
		maps.Copy(either, nowObject)
		for _, key := range slices.Sorted(maps.Keys(either)) {
			changes = append(changes, differences(path+" "+key, wasObject[key], nowObject[key])...)
		}
		return changes
	}
	wasList, _ := was.([]any)
	nowList, _ := now.([]any)
	if len(wasList) > 0 && len(wasList) == len(nowList) {
		// One item tells the story; a list of openings may have thousands.
		for i := 0; i < len(wasList) && changes == nil; i++ {
			changes = differences(fmt.Sprint(path, " ", i+1), wasList[i], nowList[i])
		}
		return changes
	}
	if before, after := formatJSON(was), formatJSON(now); before != after {
		return []string{strings.TrimSpace(fmt.Sprintf("%s was %.200s, now %.200s", path, before, after))}
	}
	return nil
}

func formatJSON(value any) string {
	if value == nil {
		return "unset"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from the decoder
	return strings.TrimSpace(text.String())
}
