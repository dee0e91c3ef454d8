package message

// chineseCauses translates the explanations of package bugs. It is apart from the rest so that [Language.Phrases] can leave it out.
var chineseCauses = map[string]string{
	// The lines around the causes.
	"for n = %s, its %s exactly those of a search with %s:": "n = %[1]s 时，它给出的%[2]s与带有%[3]s的搜索完全一致：",
	"%d to %d":                   "%[1]d 到 %[2]d",
	"boards are":                 "棋盘",
	"totals are":                 "总数",
	"results are":                "结果",
	"this bug":                   "下面这个错误",
	"two bugs":                   "下面两个错误",
	"one of these bugs":          "下列错误之一",
	"one of these pairs of bugs": "下列某一对错误",
	"and one of these:":          "以及下列错误之一：",
	"%s and %s":                  "%[1]s 和 %[2]s",
	"fits %s":                    "结果符合 %[1]s",
	"wrong: %s":                  "错误：%[1]s",
	"right: %s":                  "正确：%[1]s",
	"The results cannot tell these apart, so look for each in turn.":            "仅凭结果无法区分它们，请逐个排查。",
	"A program that finds nothing for any other reason gives the same results.": "如果程序因为别的原因一个解也没找到，结果也会是这样。",

	// alias
	"An attack map is saved through an alias, so it is never restored.":                         "攻击图只是通过别名保存的，所以从未真正恢复。",
	"The saved map and the live one share their rows, so new marks change both.":                "保存的攻击图和正在用的攻击图共用同一批行，新的标记会同时改到两者。",
	"Look for a 2D array that is saved or restored with =, clone() or [:], which copy no rows.": "检查二维数组是不是用 =、clone() 或 [:] 保存或恢复的；它们都不会复制每一行。",

	// early-base-case
	"A board is recorded one row too early.":                                                    "棋盘提前了一行就被记录下来。",
	"The last queen is never stored, so its row is empty or keeps its first value.":             "最后一个皇后还没有放上去，所以最后一行是空的，或者还是初始值。",
	"Look at where the recursion starts and ends: each row from 0 to n - 1 must get its queen.": "检查递归的起点和终止条件：从第 0 行到第 n - 1 行，每一行都要放上皇后。",

	// no-undo
	"A column or diagonal mark is never cleared on the way back.":                            "回溯时没有撤销列或对角线的标记。",
	"Queens that were taken back still block squares, so the search soon has nowhere to go.": "已经拿走的皇后仍然挡着格子，搜索很快就无路可走。",
	"Look after the recursive call: every mark that is set before it must be cleared there.": "检查递归调用之后的代码：调用之前做的每一个标记，都要在这里撤销。",

	// erased-marks
	"Taking a queen back erases marks that other queens also made.":                                              "撤销一个皇后时，把其他皇后做的标记也擦掉了。",
	"Squares that are still attacked then look safe.":                                                            "于是仍然会被攻击的格子看起来是安全的。",
	"Look for a map of true and false that should count attackers, or an undo that runs for unsafe squares too.": "检查攻击图是不是只记了真假而没有记攻击次数，或者没放皇后的格子是不是也执行了撤销。",

	// early-return
	"The search gives up on a row after its first safe square.":           "每一行只试了第一个安全的格子，搜索就返回了。",
	"It follows one path, and never comes back to try the other columns.": "它只沿着一条路走到底，不会回头尝试其他列。",
	"Look for a return or a break inside the loop over columns.":          "检查遍历各列的循环里有没有 return 或 break。",

	// same-list
	"One list or array is saved without copying it.":                                       "保存解的时候没有复制列表或数组。",
	"Every saved board is that same list, so all of them show what the search left in it.": "保存下来的每个棋盘其实都是同一个列表，显示的都是搜索结束时留在里面的内容。",
	"Look at the line that adds a board to the results: it must add a copy.":               "检查把棋盘加入结果的那一行：加入的必须是副本。",

	// one-diagonal
	"One of the two diagonal directions is not tested.":                             "两个方向的对角线只检查了一个。",
	"Queens may then attack each other along the other one.":                        "于是皇后可能沿着另一个方向互相攻击。",
	"Look for a missing abs, or for a test of only one of row - col and row + col.": "检查是不是漏了 abs，或者 row - col 和 row + col 只检查了其中一个。",

	// no-column-test
	"The column is not tested.":                                                          "没有检查列。",
	"Several queens may then stand in one column.":                                       "于是同一列里可能有好几个皇后。",
	"Look at the test for a safe square: it needs the column as well as both diagonals.": "检查判断格子是否安全的条件：除了两条对角线，还要看列。",

	// previous-row-only
	"A square is tested only against the row just above it.":                                                 "只和紧挨着的上一行做了比较。",
	"Queens that are two or more rows apart may then attack each other.":                                     "于是相隔两行或更远的皇后可能互相攻击。",
	"Look for a test that uses only row - 1, or a loop over the rows above that returns in its first round.": "检查判断条件是不是只用到了 row - 1，或者遍历上面各行的循环是不是第一轮就返回了。",

	// abs-index
	"The index of a diagonal is abs(row - col).":                                "用 abs(row - col) 作了对角线的下标。",
	"Two different diagonals then share one mark, so safe squares are refused.": "于是两条不同的对角线共用一个标记，安全的格子也被排除了。",
	"Look at the index: add n - 1 to keep it from being negative.":              "检查下标的算法：要避免负数，应该加上 n - 1。",

	// short-loop
	"The loop over columns leaves one column out.":                                  "遍历各列的循环少了一列。",
	"A solution has a queen in every column, so none can be found.":                 "每个解在每一列都有一个皇后，所以一个解也找不到。",
	"Look at the bounds of that loop: it must take all n columns, from 0 to n - 1.": "检查这个循环的边界：必须取遍从 0 到 n - 1 的全部 n 列。",

	// narrow-mask
	"A bit mask has too few bits for the board.":                                                "位掩码的位数不够用。",
	"A byte has 8 bits and a short has 16, but the columns need n, and the diagonals up to 2n.": "byte 只有 8 位，short 只有 16 位，而列需要 n 位，对角线最多需要 2n 位。",
	"Look for a mask that is declared as, or cast to, a byte, a char or a short.":               "检查掩码是不是被声明或强制转换成了 byte、char 或 short。",

	// mirror
	"Half of the first row is searched and mirrored, but the middle column is mishandled.":           "只搜索第一行的一半再取镜像，但中间一列没有处理对。",
	"When n is odd, the boards that start in the middle column are counted twice or not at all.":     "n 为奇数时，第一个皇后在中间一列的棋盘被算了两次，或者被漏掉了。",
	"Look at the first row: double only the columns left of the middle, and search the middle once.": "检查第一行：只有中间一列左边的结果才乘 2，中间一列要单独搜索一次。",

	// stale-state
	"A static or global result is not reset between calls.":                                         "静态变量或全局变量里的结果在两次调用之间没有清空。",
	"LeetCode runs all its tests in one process, so each answer also holds the earlier ones.":       "力扣在同一个进程里运行所有测试用例，所以每次的答案都带着前几次的结果。",
	"Look for a list or a counter that is static, global, a class attribute or a default argument.": "检查保存结果的列表或计数器是不是静态变量、全局变量、类属性或默认参数。",
}
