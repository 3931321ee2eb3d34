package comment

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// github is the three calls of GitHub's API that a comment needs.
type github struct{ base, token string }

type user struct{ Login, Type string }

type comment struct {
	ID   int64  `json:"id,omitempty"`
	Body string `json:"body"`
	User user   `json:"user,omitzero"`
}

// findOwn returns the ID of our comment with a marker, or 0. A stranger's does not count: its author could edit it later.
func (g github) findOwn(ctx context.Context, comments, marker string) (int64, error) {
	const perPage, mostPages = 100, 50
	login := sync.OnceValue(func() string {
		var me user
		_ = g.call(ctx, http.MethodGet, "/user", nil, &me) // a workflow's token is no user's, and writes as a bot
		return me.Login
	})
	for number := 1; number <= mostPages; number++ {
		var list []comment
		if err := g.call(ctx, http.MethodGet, fmt.Sprintf("%s?per_page=%d&page=%d", comments, perPage, number), nil, &list); err != nil {
			return 0, err
		}
		for _, c := range list {
			if strings.HasPrefix(c.Body, strings.TrimSpace(marker)) && (c.User.Type == "Bot" || c.User.Login == login()) {
				return c.ID, nil
			}
		}
		if len(list) < perPage {
			break
		}
	}
	return 0, nil
}

func (g github) call(ctx context.Context, method, address string, send, receive any) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var body []byte
	if send != nil {
		body, _ = json.Marshal(send) // only strings and numbers
	}
	request, err := http.NewRequestWithContext(ctx, method, g.base+address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+g.token)
	request.Header.Set("Accept", "application/vnd.github+json")
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, text.MaxFileSize))
	switch {
	case err != nil:
		return err
	case response.StatusCode == http.StatusForbidden || response.StatusCode == http.StatusNotFound:
		const remedy = "the token needs the permission `pull-requests: write`, which a fork's pull request does not get"
		return fmt.Errorf("%s %s: %s; %s", method, address, response.Status, remedy)
	case response.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s %s: %s", method, address, response.Status)
	case receive != nil:
		return json.Unmarshal(answer, receive)
	}
	return nil
}
