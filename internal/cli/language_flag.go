package cli

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/message"
)

// addLanguageFlag adds --lang, and sets l from the locale until that flag is given.
func addLanguageFlag(cmd *cobra.Command, l *message.Language) {
	*l, _ = languageOf(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLocale()))
	value := flagValue[message.Language]{l, "name", func(text string) (message.Language, error) {
		language, ok := languageOf(text)
		return language, mustBe("en or zh", ok)
	}}
	// The help shows no default of its own, so that it is the same in every locale.
	cmd.Flags().VarPF(value, "lang", "", "explain bugs in en or zh (default: as the locale says)").DefValue = ""
	completeFlag(cmd, "lang", []string{"en", "zh"})
}

// languageOf reads a locale such as zh, zh-CN or zh_CN.UTF-8. For any language that we lack, it returns English and false.
func languageOf(locale string) (l message.Language, ok bool) {
	if end := strings.IndexAny(locale, "_-.@"); end >= 0 {
		locale = locale[:end]
	}
	if strings.EqualFold(locale, "zh") {
		return message.Chinese, true
	}
	return "", strings.EqualFold(locale, "en")
}
