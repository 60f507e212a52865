# Generated from `frame-extract --help` by `make completions`.
complete -c frame-extract -l at -x -d 'show only this tick, or a timeline up to here'
complete -c frame-extract -l from -x -d 'start here'
complete -c frame-extract -l to -x -d 'stop after this'
complete -c frame-extract -l every -x -d 'show every Nth tick or event'
complete -c frame-extract -l of -x -d 'show only what concerns this, such as a node'
complete -c frame-extract -l samples -d 'include the samples taken inside a step'
complete -c frame-extract -l profile -r -F -d 'decode with this profile'
complete -c frame-extract -l raw -d 'show numbers as recorded, with no scale or names'
complete -c frame-extract -l fields -x -d 'keep only these keys or dotted paths, as in tick,gold'
complete -c frame-extract -l sparklines -d 'draw each number over time, in one row'
complete -c frame-extract -l against -r -F -d 'for diff: the recording that is expected'
complete -c frame-extract -l ignore -x -d 'for diff: do not compare this; repeatable'
complete -c frame-extract -l tolerance -x -d 'for diff: numbers that differ by at most X are equal'
complete -c frame-extract -l format -x -a 'ndjson csv text' -d 'the format of rows (default: text on a terminal)'
complete -c frame-extract -s o -l output -r -F -d 'write to FILE, replacing it once the output is whole'
complete -c frame-extract -s h -l help -d 'show this text'
complete -c frame-extract -l version -d 'show the version'
function __frame_extract_lacks_operand
	set -l words (commandline -opc)
	argparse --ignore-unknown at= from= to= every= of= profile= fields= against= ignore= tolerance= format= o/output= -- $words[2..] 2>/dev/null
	and not string match -qv -- '-*' $argv
end
complete -c frame-extract -n __frame_extract_lacks_operand -a actions -d 'which actions are legal, and which was taken'
complete -c frame-extract -n __frame_extract_lacks_operand -a candidates -d 'each action\'s candidates, beside its declared slots'
complete -c frame-extract -n __frame_extract_lacks_operand -a capabilities -d 'what the input records, and what it lacks'
complete -c frame-extract -n __frame_extract_lacks_operand -a changes -d 'what differs from the frame before'
complete -c frame-extract -n __frame_extract_lacks_operand -a diff -d 'the first difference from the recording in --against'
complete -c frame-extract -n __frame_extract_lacks_operand -a entities -d 'the individuals in each frame'
complete -c frame-extract -n __frame_extract_lacks_operand -a events -d 'the events that were recorded'
complete -c frame-extract -n __frame_extract_lacks_operand -a frames -d 'a frame\'s other keys, such as action, reward and status'
complete -c frame-extract -n __frame_extract_lacks_operand -a stats -d 'the range of each channel, and what never moves'
complete -c frame-extract -n __frame_extract_lacks_operand -a tape -d 'the whole input as a tape'
