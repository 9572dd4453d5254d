" Highlights SPIR-V assembly.

if exists('b:current_syntax')
  finish
endif

syntax match spvasmEnumerant /\<\d\=\a\w*/
syntax match spvasmNumber /-\=\<\%(0x[[:xdigit:].]\+\%(p[+-]\=\d\+\)\=\|\d\+\%(\.\d*\)\=\%(e[+-]\=\d\+\)\=\)\>/
syntax match spvasmOpcode /\<Op\u\w*/
syntax match spvasmId /%\w\+/
syntax match spvasmType /%\w\+\ze\s*=\s*OpType/
" The id after the opcode of an instruction with a result is the result's type.
syntax match spvasmType /\%(= Op\%(Type\)\@!\w\+ \)\@80<=%\w\+/
syntax region spvasmString start=/"/ skip=/\\./ end=/"/
syntax match spvasmComment /;.*/

highlight default link spvasmEnumerant Constant
highlight default link spvasmNumber Number
highlight default link spvasmOpcode Statement
highlight default link spvasmId Identifier
highlight default link spvasmType Type
highlight default link spvasmString String
highlight default link spvasmComment Comment

let b:current_syntax = 'spvasm'
