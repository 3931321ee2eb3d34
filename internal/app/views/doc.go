// Package views holds the reports of the commands that have no Go API, for package reports to render.
package views
