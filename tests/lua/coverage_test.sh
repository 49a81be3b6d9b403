# Each public function, and each member of a struct that a script meets, is bound or else is listed as left out.
. "$(dirname "$0")/common.sh"
shopt -s nullglob
headers=("$AMC_SOURCE"/{core,physics,render,addons/*}/include/amc/*.h)

expect 0 lua5.4 "$here/coverage.lua" "$AMC_SOURCE/addons/lua" "${headers[@]}"
cat out

cat >new.h <<'END'
/* amc_in_a_comment(void) is no function. */
typedef void amc_new_hook(int);
const char *
amc_new_call(int first,
             int second);
static inline int amc_new_inline(void) { return amc_in_a_body(); }
struct amc_joint_desc { double one, two[2]; void (*hook)(int a, int b); };
END
expect 1 lua5.4 "$here/coverage.lua" "$AMC_SOURCE/addons/lua" "${headers[@]}" new.h
has out {amc_new_call,amc_new_inline,amc_joint_desc.{one,two,hook}}" is neither bound nor listed" " 5 differences"

cp -r "$AMC_SOURCE"/addons/lua/{api,generator} .
cat >>api/left_out.lua <<'END'
left_out("", "amc_gone amc_gone_* amc_joint_desc.gone amc_stop")
stands_for("", "amc_also_gone")
func("amc.invented()", "")
END
expect 1 lua5.4 "$here/coverage.lua" . "${headers[@]}"
has out {amc_gone,"amc_gone_*",amc_joint_desc.gone,amc_also_gone}" is listed, but no header has it" \
    "amc_stop is listed, but is bound" "amc_invented is bound, but no header has it" " 6 differences"
