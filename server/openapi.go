package server

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/triplescore/triplescore/ensemble"
)

// These are the parts of an OpenAPI 3.1 document that the API needs.
type (
	openAPI struct {
		OpenAPI string `json:"openapi"`
		Info    struct {
			Title   string `json:"title"`
			Version string `json:"version"`
		} `json:"info"`
		// Paths holds the operations by path and method.
		Paths      map[string]map[string]openOperation `json:"paths"`
		Security   []map[string][]string               `json:"security"`
		Components struct {
			Schemas         map[string]*jsonschema.Schema `json:"schemas"`
			SecuritySchemes map[string]openScheme         `json:"securitySchemes"`
		} `json:"components"`
	}
	openScheme struct {
		Type   string `json:"type"`
		Scheme string `json:"scheme"`
	}
	openOperation struct {
		ID         string              `json:"operationId"`
		Summary    string              `json:"summary"`
		Parameters []openParameter     `json:"parameters,omitempty"`
		Body       *openBody           `json:"requestBody,omitempty"`
		Responses  map[string]openBody `json:"responses"`
	}
	openParameter struct {
		Name        string             `json:"name"`
		In          string             `json:"in"`
		Description string             `json:"description"`
		Required    bool               `json:"required"`
		Schema      *jsonschema.Schema `json:"schema"`
	}
	openBody struct {
		Description string               `json:"description"`
		Content     map[string]openMedia `json:"content"`
	}
	openMedia struct {
		Schema *jsonschema.Schema `json:"schema"`
	}
)

// sharedTypes are described once. Each comes after those that it holds.
var sharedTypes = []reflect.Type{reflect.TypeFor[failure](), reflect.TypeFor[ensemble.Request](), reflect.TypeFor[ensemble.Answer]()}

// describeAPI derives the schemas from the types that the handlers take and return.
func describeAPI(operations []operation, version string) (_ *openAPI, err error) {
	d := &openAPI{OpenAPI: "3.1.0", Paths: map[string]map[string]openOperation{}, Security: []map[string][]string{{}, {"token": {}}}}
	d.Info.Title, d.Info.Version = "triplescore", cmp.Or(version, "unknown")
	d.Components.Schemas, d.Components.SecuritySchemes = map[string]*jsonschema.Schema{}, map[string]openScheme{"token": {"http", "bearer"}}
	options := &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{}}
	schemaOf := func(t reflect.Type) *jsonschema.Schema {
		schema, fault := jsonschema.ForType(t, options)
		err = cmp.Or(err, fault)
		return schema
	}
	bodyOf := func(description string, t reflect.Type) openBody {
		return openBody{description, map[string]openMedia{"application/json": {schemaOf(t)}}}
	}
	for _, t := range sharedTypes {
		d.Components.Schemas[t.Name()] = schemaOf(t)
		options.TypeSchemas[t] = &jsonschema.Schema{Ref: "#/components/schemas/" + t.Name()}
	}
	for _, op := range append(operations, operation{method: "GET", path: healthPath, id: "health", summary: "Check that the server is up", answer: reflect.TypeFor[health]()}) {
		o := openOperation{ID: op.id, Summary: op.summary, Responses: map[string]openBody{
			"200": bodyOf("The answer", op.answer), "default": bodyOf("What went wrong", reflect.TypeFor[failure]()),
		}}
		for _, p := range op.parameters {
			o.Parameters = append(o.Parameters, openParameter{p.name, "query", p.description, p.required, schemaOf(p.kind)})
		}
		if op.body != nil {
			o.Body = new(bodyOf("The request", op.body))
		}
		if d.Paths[op.path] == nil {
			d.Paths[op.path] = map[string]openOperation{}
		}
		d.Paths[op.path][strings.ToLower(op.method)] = o
	}
	return d, err
}
