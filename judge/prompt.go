package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
)

const promptForm = `Subject: %s
Text: %s

A knowledge base lists these values of the relation %q for this subject, in random order:
- %s

Which is the main one: the one that most people would name first for %[1]s?
Answer with JSON alone, in the form {"main": "..."}, and spell the value as it is listed.`

const formatForm = `{"type": "json_schema", "json_schema": {"name": "judgment", "strict": true, "schema": {
	"type": "object", "required": ["main"], "additionalProperties": false,
	"properties": {"main": {"type": "string", "enum": %s}}}}}`

// prompt also returns the format that holds a server's reply to the values. It asks for one,
// since small models fill any list that they are allowed.
func prompt(relation string, d ensemble.Description) (string, json.RawMessage) {
	values, _ := json.Marshal(d.Values) // strings always encode
	return fmt.Sprintf(promptForm, d.Subject, d.Lead, relation, strings.Join(d.Values, "\n- ")),
		fmt.Appendf(nil, formatForm, values)
}

var errUnusable = errors.New("the answer is not a choice among the values")

// parseReply takes the JSON that was asked for, with any thoughts or fences round it, a list in
// place of its value, or a bare value.
func parseReply(reply string, values []string) (main []string, ok bool) {
	if _, answer, thought := strings.Cut(reply, "</think>"); thought {
		reply = answer
	}
	listed := data.NameSet{}
	for _, value := range values {
		listed.Add(value)
	}
	names := []string{strings.TrimSpace(reply)}
	if len(listed.Alike(names[0])) == 0 {
		names[0] = strings.Trim(reply, " \r\n.\"*`")
	}
	if at := strings.IndexByte(reply, '{'); at >= 0 {
		var object struct{ Main json.RawMessage }
		if json.NewDecoder(strings.NewReader(reply[at:])).Decode(&object) != nil ||
			json.Unmarshal(object.Main, &names[0]) != nil && json.Unmarshal(object.Main, &names) != nil {
			return nil, false
		}
	}
	for _, name := range names {
		value, known, _ := data.Match(name, listed)
		if !known {
			return nil, false
		}
		main = append(main, value)
	}
	return main, main != nil
}
