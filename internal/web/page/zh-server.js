// The texts that come from the Go code, in Simplified Chinese. Each key is a string or a format string of that
// code, and {0} stands for its first verb. A test reads the object as JSON, so it holds no comments.

/** @type {Record<string, string>} */
const texts = {
  "any-squares": "任选格子",
  "one-per-row": "每行一个",
  "backtrack": "回溯",
  "attack-map": "攻击图",
  "arrays": "三个数组",
  "bitset": "位集",
  "shift": "位运算",
  "forward-checking": "前向检查",
  "dancing-links": "舞蹈链",
  "hill-climbing": "爬山法",
  "min-conflicts": "最小冲突",
  "annealing": "模拟退火",
  "genetic": "遗传算法",
  "checkerboard": "黑白格法",
  "try every choice of n of the n² squares": "从 n² 个格子里任选 n 个，穷举所有选法",
  "try every column in every row": "每行放一个皇后，穷举所有列的组合",
  "go row by row, and test a square against the queens above":
    "逐行回溯，把当前格子与上面的皇后逐个比较，有冲突就剪枝",
  "keep a map of the attacked squares": "用一个二维数组记录哪些格子会被攻击",
  "keep three arrays of the columns and diagonals in use": "用三个数组记录已被占用的列、主对角线和副对角线",
  "keep the three arrays as bits of integers": "把三个数组压缩成三个整数的二进制位",
  "shift three masks row by row, and visit only free squares": "用位运算逐行移动三个掩码，只访问可以放的格子",
  "keep each row's remaining columns, and fill the row with the fewest":
    "记录每一行还能选的列，先填可选列最少的那一行",
  "cover every row and column exactly once, with linked lists": "用双向链表求精确覆盖，让每行每列恰好被覆盖一次",
  "make the move that leaves the fewest attacking pairs": "每次都走让互相攻击的皇后对数最少的那一步",
  "move an attacked queen to the least attacked square of its row": "挑一个被攻击的皇后，移到这一行受攻击最少的格子",
  "accept worse moves too, less often as the temperature falls": "变差的移动也可能被接受，温度越低，接受的概率越小",
  "breed a population of boards by selection, crossover and mutation": "通过选择、交叉和变异，让一群棋盘逐代进化",
  "try": "尝试",
  "place": "放置",
  "undo": "撤销",
  "solution": "找到一个解",
  "The column of the queen in each row.": "每一行的皇后所在的列。",
  "Copy every row, so that later marks cannot reach the copy.": "逐行复制（深拷贝），之后的标记才不会改到副本。",
  "Indexed by row - col + n - 1.": "主对角线，下标是 row - col + n - 1。",
  "Indexed by row + col.": "副对角线，下标是 row + col。",
  "Bit row - col + n - 1.": "主对角线，用第 row - col + n - 1 位。",
  "Bit row + col.": "副对角线，用第 row + col 位。",
  "Bit col of each mask is set if that square of this row is attacked.":
    "掩码的第 col 位为 1，表示本行的这个格子会被攻击。",
  "row": "行",
  "column": "列",
  "diagonal": "主对角线",
  "anti-diagonal": "副对角线",
  "%s and %s attack each other along their %s.": "{0} 和 {1} 在同一{2}上，互相攻击。",
  "%s stands on %s.": "{0} 的皇后站在{1}上。",
  "a blocked square": "障碍",
  "an excluded diagonal": "被禁用的对角线",
  "the server is too busy; try again in a moment": "服务器正忙，请稍后重试",
  "the search takes more than %v; %s": "搜索时间超过了 {0}；{1}",
  "place more queens first": "请先多放几个皇后",
  "nqueens solve has no such limit": "命令行的 nqueens solve 没有这个限制",
  "choose a smaller board": "请换小一些的棋盘",
  "a %d × %[1]d board has no solution, and so no puzzle": "{0} × {1} 的棋盘无解，所以出不了题",
  "page must be from 1 to %d for n = %d, not %d": "n = {1} 时页码只能是 1 到 {0}，不能是 {2}",
  "%s must be a whole number from %d to %d, not %.40q":
    "{0} 必须是 {1} 到 {2} 之间的整数，不能是 {3}",
  "the page takes at most %d MiB at once; use nqueens verify or nqueens solve for more":
    "网页一次最多处理 {0} MiB；更大的内容请用 nqueens verify 或 nqueens solve",
  "the text holds no board; try the columns 1 3 0 2, or a grid of . and Q":
    "文本里没有棋盘；可以试试列号 1 3 0 2，或者由 . 和 Q 组成的网格",
  "(row %d, col %d)": "（第 {0} 行，第 {1} 列）",
  "the queens at %s and %s attack each other along %s": "位于{0}和{1}的皇后沿着{2}互相攻击",
  "a row": "某一行",
  "a diagonal": "主对角线",
  "an anti-diagonal": "副对角线",
  "row %s is empty": "第 {0} 行没有皇后",
  "rows %s and %s are empty": "第 {0} 行和{1}行没有皇后",
  "%d more": "另外 {0} ",
  "the queen at %s is on a blocked square": "位于{0}的皇后站在障碍上",
  "the queen at %s is on the excluded diagonal row - col = %d":
    "位于{0}的皇后站在被禁用的对角线 row - col = {1} 上",
  "the queen at %s is on the excluded diagonal row + col = %d":
    "位于{0}的皇后站在被禁用的对角线 row + col = {1} 上",
  "line %d, column %d: %s": "第 {0} 行第 {1} 个字符：{2}",
  "%c may be a queen, an empty or a blocked square; say which with --x-means queen, empty or blocked":
    "{0} 可能表示皇后、空格或障碍，请用 --x-means 指明",
  "%c to close the bracket on line %d, column %d": "与第 {1} 行第 {2} 个字符处的括号配对的 {0}",
  "%d is off the board, where %s run from %d to %d": "{0} 超出了棋盘，{1}的范围是 {2} 到 {3}",
  "columns": "列号",
  "by --base, columns": "按照 --base 的设置，列号",
  "rows and columns (see --base)": "行号和列号（参见 --base）",
  "values of row - col": "row - col",
  "values of row + col": "row + col",
  "%d may be the size or the first column; write the size as n = %[1]d, or add --from cols":
    "{0} 可能是棋盘大小，也可能是第一个列号；请把大小写成 n = {1}，或者选择 --from cols",
  "%s is missing before this one": "这前面少了{0}",
  "%s is not a square; write it as in chess, like b4, or as row,col from 0, like 4,1":
    "{0} 不是格子的坐标；请按国际象棋的写法（如 b4），或写成从 0 开始的“行,列”（如 4,1）",
  "%s is too large; a board's size may be at most %d": "{0} 太大了，棋盘边长最大为 {1}",
  "--base applies to lists of columns and to squares written as numbers, and this input has neither; leave it out":
    "--base 只对列号列表和数字坐标有效，而这段内容里两者都没有，请不要设置它",
  "--first-diagonals is %d, but diags lists only %d":
    "--first-diagonals 是 {0}，但 diags 里只有 {1} 条",
  "--first-diagonals needs a list \"diags\", and this position has none":
    "--first-diagonals 需要 diags 列表，而这个局面没有",
  "Q or a number of empty squares": "Q 或空格的个数",
  "a board may have at most %d columns": "棋盘最多只能有 {0} 列",
  "a board's size may be at most %d": "棋盘边长最大为 {0}",
  "a diagonal's direction must be 0 or 1, not %d": "对角线的方向只能是 0 或 1，不能是 {0}",
  "a fact such as block(1,2).": "block(1,2). 这样的事实",
  "a grid may be at most %d cells wide, not %d; write a larger board as cols":
    "网格最宽为 {0} 格，不能是 {1} 格；更大的棋盘请写成列号列表",
  "a position may list at most %d squares or other items; write a larger board as cols":
    "一个局面最多只能列出 {0} 项；更大的棋盘请写成列号列表",
  "a run of %s is too long; a board's size may be at most %d": "连续 {0} 个空格太多了，棋盘边长最大为 {1}",
  "a value": "一个值",
  "a column": "某一列",
  "a square": "一个格子",
  "board size %d must be from 0 to %d": "棋盘边长必须在 0 到 {1} 之间，不能是 {0}",
  "brackets may be nested at most %d deep": "括号最多嵌套 {0} 层",
  "diagonal %d is off the board, where they run from 0 to %d":
    "对角线 {0} 超出了棋盘，编号的范围是 0 到 {1}",
  "expected %s, but found %s": "这里应该是{0}，却是 {1}",
  "expected a list, but found %s": "这里应该是列表，却是 {0}",
  "expected a pair %s": "这里应该是数对 {0}",
  "[row, col]": "[行, 列]",
  "[diagonal, direction]": "[对角线, 方向]",
  "expected a square such as b4, but found %s": "这里应该是 b4 这样的坐标，却是 {0}",
  "expected a whole number, but found %s": "这里应该是整数，却是 {0}",
  "expected a whole number, but found a list": "这里应该是整数，却是列表",
  "expected fields such as w - - 0 1, or none, but found %s":
    "这里应该是 w - - 0 1 这样的字段或者留空，却是 {0}",
  "num(%d) is missing; name every row, as num(%d..%d) does":
    "缺少 num({0})；请列出每一行，比如 num({1}..{2})",
  "only facts are read, not rules; ground the program first, as gringo --text does":
    "只能读取事实，不能读取规则；请先用 gringo --text 把程序实例化",
  "rows count from %d, not from %d; see --base": "行号从 {0} 开始，而不是 {1}；参见 --base",
  "square %s is off the %d × %[2]d board%s": "格子 {0} 不在 {1} × {2} 的棋盘上{3}",
  ", which runs from %s to %s": "，棋盘的范围是 {0} 到 {1}",
  "the fact %s is not one of num, block and queen": "事实 {0} 不是 num、block 或 queen",
  "the field %s is not read, and may change what the numbers mean; say it with --base 0 or --base 1":
    "字段 {0} 不会被读取，但它可能改变数字的含义；请选择 --base 0 或 --base 1",
  "the ranks have %d squares, so there must be %[1]d ranks, but there are %d":
    "每行有 {0} 格，所以应该有 {1} 行，实际却有 {2} 行",
  "these facts need a size, such as num(1..8).": "这些事实缺少棋盘大小，比如 num(1..8).",
  "this board has size %d, but line %d gives the size %d":
    "这个棋盘的边长是 {0}，但第 {1} 行写的是 {2}",
  "this comment is never closed": "这段注释没有结束",
  "this grid is %d cells wide, so it needs %[1]d rows, but it has %d%s":
    "这个网格宽 {0} 格，所以应该有 {1} 行，实际却有 {2} 行{3}",
  "; every delimiter starts a cell, even at the end of a line, and an empty row needs its delimiters too":
    "；每个分隔符后面都算一格，行末的也一样，空行也要写分隔符",
  "this grid is %d wide but has %d rows, and some of its empty rows may be borders or padding; remove those, or write empty squares as dots":
    "这个网格宽 {0} 格，却有 {1} 行，其中有些空行可能是边框或留白；请删掉它们，或者用点表示空格",
  "this is not a board in text; pictures, workbooks and archives cannot be read, but a sheet saved as CSV can":
    "这不是文本形式的棋盘；图片、工作簿和压缩包无法读取，但另存为 CSV 的表格可以",
  "this list holds neither 0 nor %d, so its columns may count from 0 or from 1; say which with --base 0 or --base 1":
    "这个列表里既没有 0 也没有 {0}，列号可能从 0 开始，也可能从 1 开始；请选择 --base 0 或 --base 1",
  "this looks like a row of a grid, which must be alone on its line; if it lists a board's columns, add --from cols":
    "这像是网格的一行，它必须单独占一行；如果它是列号列表，请选择 --from cols",
  "this may be a size, or a board with a digit for each column; write the size as n = %d, or put spaces between the digits":
    "这可能是棋盘大小，也可能是连写的列号；请把大小写成 n = {0}，或在数字之间加空格",
  "this position needs a size, such as n = 8": "这个局面缺少棋盘大小，比如 n = 8",
  "this rank has %d squares, but the first has %d": "这一行有 {0} 格，而第一行有 {1} 格",
  "this row has %d cells, but the first row, on line %d, has %d":
    "这一行有 {0} 格，而网格的首行（第 {1} 行）有 {2} 格",
  "this square is off the %d × %[1]d board; a line such as n = 8 above it gives the size":
    "这个格子超出了 {0} × {1} 的棋盘；可以在它上面加一行（比如 n = 8）来指定大小",
  "%s may be the board's number or its first column; put a colon after the label":
    "{0} 可能是棋盘的序号，也可能是第一个列号；请在标签后面加冒号",
  "the lists %s and %s cannot both be the board": "列表 {0} 和 {1} 不可能都是棋盘",
  "%s is given twice, the first time as %s": "{0} 出现了两次，第一次写作 {1}",
  "%s is %d, but %s lists %d; keep them equal, and see --first-diagonals":
    "{0} 是 {1}，但 {2} 里有 {3} 条；请让两者相等，另见 --first-diagonals",
  "these lines may be a 2 × 2 grid or lists of columns; say which with --from grid or --from cols":
    "这两行可能是一个 2 × 2 的网格，也可能是两个列号列表；请选择 --from grid 或 --from cols",
  "this list is not a board in format %s, which --from asks for":
    "这个列表不符合 --from 所选的 {0} 格式",
  "these pairs may be a grid or lists of columns; say which with --from grid or --from cols":
    "这些数对可能是网格，也可能是列号列表；请选择 --from grid 或 --from cols",
  "expected a list of pairs": "这里应该是由数对组成的列表",
  "these squares are not a whole board, so they may be queens or blocked; %s":
    "这些格子不是完整的棋盘，可能是皇后，也可能是障碍；{0}",
  "draw a grid with Q and #, or write {\"n\": 8, \"queens\": [[4, 1]], \"blocks\": [[1, 0]]}":
    "请用 Q 和 # 画出网格，或写成 {\"n\": 8, \"queens\": [[4, 1]], \"blocks\": [[1, 0]]}",
  "this is a formula, not a board; give it to a SAT solver, whose answer can be read":
    "这是公式而不是棋盘；请先交给 SAT 求解器，它的答案可以读取",
  "this model has %d variables, which is not n × n; put a line such as n = 8 above it":
    "这个模型有 {0} 个变量，不是 n × n；请在它上面加一行，比如 n = 8",
  "%s is not a row of cells, or its label does not follow from those above it":
    "{0} 不是一行格子，或者它的行号与上面的不连续",
  "%s holds a word that is not a cell, or its cells are not all parted in the same way":
    "{0} 里有不能表示格子的词，或者格子的分隔方式不一致",
  "%s is not a cell; a queen is Q, q or 1, an empty square is ., _, - or 0, and a blocked one is #; other symbols are read only in a whole board":
    "{0} 不能表示格子；皇后用 Q、q 或 1，空格用 .、_、- 或 0，障碍用 #；其他符号只能用于完整的棋盘",
  "%s is not a board like the others, yet may not be a label; remove it, or add --from":
    "{0} 与其他棋盘的写法不同，又未必是标签；请删掉它，或者选择 --from",
  "a second position starts here, but a puzzle is just one": "第二个局面从这里开始，但一道题只能有一个局面",
  "expected %s, but nothing follows": "这里应该是{0}，但内容已经结束",
  "this line is too long for a title, and a row of a grid may have at most %d cells":
    "这一行作为标题太长，而网格的一行最多 {0} 格",
  "%s may be a board with a digit for each column; put spaces between the digits":
    "{0} 可能是连写的列号；请在数字之间加空格",
  "this string is not closed on its line, and may have at most %d bytes":
    "这个字符串在本行没有结束，或者超过了 {0} 字节",
  "of a MiniZinc file only the data can be read, and the model that --format minizinc writes":
    "MiniZinc 文件里只能读取数据，以及 nqueens 自己导出的模型",
  "%s; some of its bytes are not UTF-8, so save the file as UTF-8":
    "{0}；其中有些字节不是 UTF-8，请把文件另存为 UTF-8",
  "; write each row on a line of its own, or if each line lists a board's columns, add --from cols":
    "；请把每一行单独写成一行，如果每一行都是一个棋盘的列号，请选择 --from cols",
  "the columns of a list of %d": "列表里有 {0} 个数，列号",
  "values of col - row": "col - row",
  "%s looks like a board or a part of one, but cannot be read as one":
    "{0} 像是棋盘或棋盘的一部分，但无法读取",
  "this fact takes one number, or a range such as 1..8":
    "这个事实的参数应该是一个数，或 1..8 这样的范围",
  "%s is not in format %s, which --from asks for; %s":
    "{0} 不符合 --from 所选的 {1} 格式；{2}",
  "%s is in no known form; the nearest field is %s, as in %s; %s":
    "{0} 的写法无法识别；最接近的字段是 {1}，比如 {2}；{3}",
  "%s is in no known form; %s; %s":
    "{0} 的写法无法识别；{1}；{2}",
  "start a title or a note with //":
    "标题或备注请以 // 开头",
  "%w; --ignore leaves out text that is no part of the answer":
    "{0}；不属于答案的文字可以用 --ignore 排除",
  "line %d: %.40q reports an error":
    "第 {0} 行：{1} 是出错信息",
  "%s; the page draws only sizes from 1 to %d, not %d":
    "{0}；网页只能画出边长为 1 到 {1} 的棋盘，画不了边长为 {2} 的",
  "it is a puzzle":
    "这是一道题",
  "boards that are solutions: %d of %d": "{1} 个棋盘中有 {0} 个是解",
  "a literal": "一个文字",
  "this value has no name": "这个值没有名字"
};

export default texts;
