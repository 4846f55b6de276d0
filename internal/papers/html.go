package papers

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"github.com/kishi/kishi/internal/system/version"
)

//go:embed report.html
var pageText string

// paperSection is one paper's part of the page.
type paperSection struct {
	Authors  string
	Outcomes []Outcome
}

// chart is a picture within the page.
type chart struct {
	Name string
	Data template.URL
}

// writeHTML writes a page that needs no other file.
func (s *Summary) writeHTML(w io.Writer) error {
	var sections []paperSection
	for _, o := range s.Outcomes {
		authors := o.Paper[:strings.LastIndex(o.Paper, ", ")]
		if len(sections) == 0 || sections[len(sections)-1].Authors != authors {
			sections = append(sections, paperSection{Authors: authors})
		}
		last := &sections[len(sections)-1]
		last.Outcomes = append(last.Outcomes, o)
	}

	helpers := template.FuncMap{"cells": Figure.texts, "charts": (*Report).charts}
	page := template.Must(template.New(reportName).Funcs(helpers).Parse(pageText))
	return page.Execute(w, struct {
		*Summary
		Version    string
		MinSamples int
		Sections   []paperSection
	}{s, version.Current(), minSamples, sections})
}

// charts returns the report's pictures as images, which keeps their styles and ids apart.
func (r *Report) charts() (charts []chart) {
	for _, file := range r.attached {
		if strings.HasSuffix(file.suffix, ".svg") {
			data := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(file.data)
			charts = append(charts, chart{r.Name + file.suffix, template.URL(data)})
		}
	}
	return charts
}
