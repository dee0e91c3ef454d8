package message

// chineseJudge translates the verdicts of package judge, which the page never shows.
var chineseJudge = map[string]string{
	// The verdicts, as online judges name them.
	"accepted":                         "通过",
	"wrong answer":                     "解答错误",
	"compile error":                    "编译出错",
	"runtime error":                    "执行出错",
	"time limit":                       "超出时间限制",
	"output limit":                     "超出输出限制",
	"memory limit":                     "超出内存限制",
	"cannot tell":                      "无法判断",
	"accepted: it gives %s for n = %s": "通过：n = %[2]s 时都正确给出了%[1]s",
	"%s: %v":                           "%[1]s：%[2]v",
	"%s for n = %d: %v":                "%[1]s（n = %[2]d）：%[3]v",
	"%s from n = %d: %v":               "%[1]s（从 n = %[2]d 起）：%[3]v",

	// What a program is judged for.
	"all boards":                 "全部棋盘",
	"the total":                  "总数",
	"all boards and the total":   "全部棋盘和总数",
	"a few boards and the total": "几个棋盘和总数",
	"one board":                  "一个棋盘",

	// Wrong answers.
	"returned":                              "返回",
	"printed":                               "输出",
	"no board":                              "0 个棋盘",
	"1 board":                               "1 个棋盘",
	"%d boards":                             "%[1]d 个棋盘",
	"there is no solution":                  "实际上无解",
	"there is 1 solution":                   "实际上有 1 个解",
	"there are %s solutions":                "实际上有 %[1]s 个解",
	"it %s %w, and %w":                      "程序%[1]s了 %[2]v，%[3]v",
	"it %s a total of %s, and %w":           "程序%[1]s的总数是 %[2]s，%[3]v",
	"it %s a board that is not a solution":  "程序%[1]s的棋盘不是解",
	"it %s %w, with %d wrong among them":    "程序%[1]s了 %[2]v，其中 %[3]d 个不是解",
	"it %s %w, with %s repeated among them": "程序%[1]s了 %[2]v，其中 %[3]s 个是重复的",
	"board %d for n = %d: %v":               "n = %[2]d 的第 %[1]d 个棋盘：%[3]v",
	"a solution that it lacks for n = %d":   "n = %[1]d 时漏掉的一个解",
	"it has size %d, not %d":                "棋盘的边长是 %[1]d，而不是 %[2]d",
	"pattern for n = %d: %s":                "n = %[1]d 时的规律：%[2]s",

	"it returned %.60s, and not a whole number":                             "程序返回了 %.60[1]s，而不是整数",
	"it returned %.60s, and not a list of boards that are lists of strings": "程序返回了 %.60[1]s，而不是棋盘的列表（每个棋盘是字符串的列表）",
	"it returned the row %.40q, but a row may hold only Q and dots":         "程序返回的一行是 %.40[1]q，但一行里只能有 Q 和点号",
	"it returned a board that is not square: %.60q":                         "程序返回的棋盘不是正方形：%.60[1]q",
	"No classic bug is known to give just these results.":                   "已知的典型错误都不会恰好给出这些结果。",

	// Runs that fail.
	"it ended with %w":                       "程序异常结束（%[1]v）",
	"it ended the process without returning": "函数没有返回，进程就结束了",
	"it ran out of memory; look for a recursion or a list that never ends":               "内存用完了；请检查有没有无穷递归，或者不断增长的列表",
	"it ended with %w; look for an index out of range, or a recursion that never ends":   "程序异常结束（%[1]v）；请检查有没有下标越界或无穷递归",
	"it started too many processes or threads":                                           "程序启动了太多进程或线程",
	"it wrote more than %d MB; look for a loop that never ends":                          "程序的输出超过了 %[1]d MB；请检查有没有死循环",
	"the compiler went over its %s limit":                                                "编译器超出了限制（%[1]s）",
	"it was still running after %v; look for a loop that never ends, or raise --timeout": "程序运行了 %[1]v 还没有结束；请检查有没有死循环，或者调大 --timeout",

	// Programs that cannot be judged.
	"cannot read the file: %w":                                                                       "无法读取文件：%[1]v",
	"cannot run %s: %w":                                                                              "无法运行 %[1]s：%[2]v",
	"a source must be a regular file of at most 1 MB":                                                "源文件必须是不超过 1 MB 的普通文件",
	"%s is not on the PATH; to judge %s, install %s":                                                 "PATH 里没有 %[1]s；要评测 %[2]s 程序，请安装 %[3]s",
	"its name ends in none of %s; for another language, use nqueens judge -- COMMAND":                "文件的扩展名不是 %[1]s 之一；其他语言请用 nqueens judge -- COMMAND",
	"it has no main, solveNQueens or totalNQueens, so there is nothing to call":                      "文件里没有 main、solveNQueens 或 totalNQueens，无从调用",
	"a command has the form argument if it holds {n}, and otherwise stdin or fixed":                  "命令里有 {n} 时形式是 argument，否则只能是 stdin 或 fixed",
	"it prints the same for every n; if its size is fixed, add --form fixed":                         "程序对每个 n 的输出都一样；如果棋盘大小是固定的，请加上 --form fixed",
	"its boards have size %d, but its code has only %d; say which is meant with --sizes":             "输出的棋盘边长是 %[1]d，但代码里只有 %[2]d；请用 --sizes 指定",
	"its size is %d, and the limit is %d; pipe its output to nqueens verify":                         "棋盘大小是 %[1]d，而上限是 %[2]d；请把输出交给 nqueens verify",
	"it reads no size, and its output does not show just one; give that with --sizes, or see --form": "程序不读入 n，从输出也看不出唯一的棋盘大小；请用 --sizes 指定，或者参见 --form",

	// The lines after a verdict.
	"If it is meant only for larger boards, add --sizes 4..9.":                     "如果程序只处理较大的棋盘，请加上 --sizes 4..9。",
	"It was taken to have the form %s.":                                            "评测时采用的形式是 %[1]s。",
	"It was run in the form %s, and judged for %s.":                                "评测时采用的形式是 %[1]s，检查的是%[2]s。",
	"Its output for n = 1 could not be read, so that size was not judged.":         "n = 1 时的输出无法识别，所以没有评测这个大小。",
	"For n = %d, beside our textbook algorithms, which count all solutions in Go:": "n = %[1]d 时的用时，以及教科书算法（用 Go 统计全部解）的用时：",
	"your program": "你的程序",
	"your program, with its start and its printing": "你的程序（含启动和输出）",
	"Next, learn %s: %s.":                           "下一步可以学 %[1]s：%[2]s。",
	"Files by cause, or else by verdict:":           "按错误原因统计（没有原因的按评测结果）：",
}
