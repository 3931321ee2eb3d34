// Package comment keeps one comment on a GitHub pull request up to date with a report.
package comment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
)

// maxBody is GitHub's limit for a comment. That counts characters, so counting bytes is safe.
const maxBody = 65_536

// Job is the work of `comment`. It takes the rest from the variables of GitHub Actions.
type Job struct {
	// File holds a report in Markdown, or is "-" for stdin.
	File string
	// Key tells this comment from those of other steps on one pull request.
	Key string
	// Number is the pull request's. If it is 0, the workflow's event gives it.
	Number int
}

var repositoryName = regexp.MustCompile(`^[\w.-]+/[\w.-]+$`)

// Run posts the report, or puts it in the place of the last one.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	api := github{
		base: strings.TrimSuffix(cmp.Or(os.Getenv("GITHUB_API_URL"), "https://api.github.com"), "/"), token: os.Getenv("GITHUB_TOKEN"),
	}
	repository := os.Getenv("GITHUB_REPOSITORY")
	if api.token == "" || !repositoryName.MatchString(repository) {
		return job.Result{}, errors.New("set GITHUB_TOKEN, and GITHUB_REPOSITORY to OWNER/NAME")
	}
	_, report, err := console.Read(j.File)
	if err != nil {
		return job.Result{}, err
	}
	pull, err := readEvent(os.Getenv("GITHUB_EVENT_PATH"))
	if err != nil {
		return job.Result{}, err
	}
	number := cmp.Or(j.Number, pull.Number)
	if number == 0 {
		return job.Result{Notes: []string{"no comment is posted, since the event is no pull request's"}}, nil
	}
	marker := fmt.Sprintf("<!-- kustcheck:%s -->\n", text.Slug(j.Key))
	footer := footerFor(pull, repository)
	body := marker + page.CutMarkdown(string(text.Decode(report)), maxBody-len(marker)-len(footer)) + footer

	comments := fmt.Sprintf("/repos/%s/issues/%d/comments", repository, number)
	id, err := api.findOwn(ctx, comments, marker)
	if err != nil {
		return job.Result{}, err
	}
	method, address, done := http.MethodPost, comments, "posted"
	if id != 0 {
		method, address, done = http.MethodPatch, fmt.Sprintf("/repos/%s/issues/comments/%d", repository, id), "updated"
	}
	if err := api.call(ctx, method, address, comment{Body: body}, nil); err != nil {
		return job.Result{}, err
	}
	return job.Result{Notes: []string{fmt.Sprintf("%s the comment on pull request %d", done, number)}}, nil
}

type pullRequest struct {
	Number int
	Head   struct{ SHA string }
}

func readEvent(file string) (pullRequest, error) {
	var event struct {
		PullRequest pullRequest `json:"pull_request"`
	}
	if file == "" {
		return event.PullRequest, nil
	}
	data, err := text.ReadFile(file)
	if err != nil {
		return event.PullRequest, err
	}
	if err := json.Unmarshal(data, &event); err != nil {
		return event.PullRequest, text.FileError(file, err)
	}
	return event.PullRequest, nil
}

// footerFor says which commit the report is about, since a later run may not get as far as replacing it.
func footerFor(pull pullRequest, repository string) string {
	var parts []string
	if pull.Head.SHA != "" {
		parts = append(parts, fmt.Sprintf("For commit %.12s.", text.Slug(pull.Head.SHA)))
	}
	if server, run := os.Getenv("GITHUB_SERVER_URL"), os.Getenv("GITHUB_RUN_ID"); server != "" && run != "" {
		parts = append(parts, fmt.Sprintf("[The run](%s) has the whole report.", page.SafeURL(server+"/"+repository+"/actions/runs/"+run)))
	}
	if len(parts) == 0 {
		return ""
	}
	return "\n" + strings.Join(parts, " ") + "\n"
}
