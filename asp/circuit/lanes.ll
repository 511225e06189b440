; The vector code that lanes.py declares. A number that is "sliced" has its bits in consecutive
; slots, so one word of each holds it for 64 lanes.

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare <64 x i32> @llvm.umax.v64i32(<64 x i32>, <64 x i32>)
declare i1 @llvm.vector.reduce.or.v64i1(<64 x i1>)

define i64 @interpret(ptr noalias %w, i64 %first, i64 %end) nounwind {
entry:
  br label %loop
loop:
  %at = phi i64 [%first, %entry], [%following, %loop]
  %row = inttoptr i64 %at to ptr
  %result = call i64 @field(ptr %row, i64 0)
  %test.slot = call i64 @field(ptr %row, i64 1)
  %test.at = getelementptr $SLOT, ptr %w, i64 %test.slot
  %test = load $SLOT, ptr %test.at
  %then = call $SLOT @operand(ptr %w, ptr %row, i64 2)
  %otherwise = call $SLOT @operand(ptr %w, ptr %row, i64 3)
  %differ = xor $SLOT %then, %otherwise
  %flip = and $SLOT %test, %differ
  %value = xor $SLOT %otherwise, %flip
  %result.at = getelementptr $SLOT, ptr %w, i64 %result
  store $SLOT %value, ptr %result.at
  %following = add i64 %at, 16
  %more = icmp ult i64 %following, %end
  br i1 %more, label %loop, label %done
done:
  ret i64 0
}

define internal i64 @field(ptr %row, i64 %index) alwaysinline {
  %at = getelementptr i32, ptr %row, i64 %index
  %narrow = load i32, ptr %at
  %field = zext i32 %narrow to i64
  ret i64 %field
}

define internal $SLOT @operand(ptr %w, ptr %row, i64 %index) alwaysinline {
  %field = call i64 @field(ptr %row, i64 %index)
  %slot = lshr i64 %field, 1
  %at = getelementptr $SLOT, ptr %w, i64 %slot
  %plain = load $SLOT, ptr %at
  %odd = and i64 %field, 1
  %mask.at = getelementptr $SLOT, ptr @negations, i64 %odd
  %mask = load $SLOT, ptr %mask.at
  %operand = xor $SLOT %plain, %mask
  ret $SLOT %operand
}

@negations = private constant [2 x $SLOT] [$SLOT zeroinitializer, $SLOT splat (i64 -1)]

define internal i64 @call(i64 %address, ptr %w, i64 %first, i64 %end) alwaysinline {
  %function = inttoptr i64 %address to ptr
  %nothing = call i64 %function(ptr %w, i64 %first, i64 %end)
  ret i64 0
}

define internal i64 @copy(ptr %target, i64 %at, ptr %source, i64 %first, i64 %count) alwaysinline {
  %to = getelementptr i64, ptr %target, i64 %at
  %from = getelementptr i64, ptr %source, i64 %first
  %bytes = shl i64 %count, 3
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  ret i64 0
}

define internal i64 @clear(ptr %words, i64 %count) alwaysinline {
  %bytes = shl i64 %count, 3
  call void @llvm.memset.p0.i64(ptr %words, i8 0, i64 %bytes, i1 false)
  ret i64 0
}

define internal i64 @match(ptr %w, i64 %word, ptr %column, i64 %code) alwaysinline {
  %entries = load <64 x i64>, ptr %column, align 8
  %one = insertelement <64 x i64> poison, i64 %code, i64 0
  %codes = shufflevector <64 x i64> %one, <64 x i64> poison, <64 x i32> zeroinitializer
  %equal = icmp eq <64 x i64> %entries, %codes
  %bits = bitcast <64 x i1> %equal to i64
  %at = getelementptr i64, ptr %w, i64 %word
  store i64 %bits, ptr %at
  ret i64 0
}

; SplitMix64's output function. Each 64 lanes then keep their low halves before their high ones.
define internal i64 @scramble(ptr %keys) nounwind {
entry:
  br label %loop
loop:
  %word = phi i64 [0, %entry], [%following, %loop]
  %at = getelementptr <64 x i64>, ptr %keys, i64 %word
  %seed = load <64 x i64>, ptr %at, align 8
  %a = add <64 x i64> %seed, splat (i64 u0x9E3779B97F4A7C15)
  %a.high = lshr <64 x i64> %a, splat (i64 30)
  %b = xor <64 x i64> %a, %a.high
  %c = mul <64 x i64> %b, splat (i64 u0xBF58476D1CE4E5B9)
  %c.high = lshr <64 x i64> %c, splat (i64 27)
  %d = xor <64 x i64> %c, %c.high
  %e = mul <64 x i64> %d, splat (i64 u0x94D049BB133111EB)
  %e.high = lshr <64 x i64> %e, splat (i64 31)
  %key = xor <64 x i64> %e, %e.high
  %upper = lshr <64 x i64> %key, splat (i64 32)
  %low = trunc <64 x i64> %key to <64 x i32>
  %high = trunc <64 x i64> %upper to <64 x i32>
  %high.at = getelementptr <64 x i32>, ptr %at, i64 1
  store <64 x i32> %low, ptr %at, align 8
  store <64 x i32> %high, ptr %high.at, align 8
  %following = add i64 %word, 1
  %more = icmp ult i64 %following, $WORDS
  br i1 %more, label %loop, label %done
done:
  ret i64 0
}

; Lemire's method. A random number of 32 - width bits is multiplied by the count, and the ticket is
; the product's top bits. It is drawn again if the low bits fall short of 2^(32 - width) mod count,
; which leaves each ticket exactly as many numbers. Only a low part under the count can fall short.
define internal i64 @draw(ptr %w, i64 %count, i64 %ticket, i64 %width, ptr %keys, i64 %salt) nounwind {
entry:
  %dropped = call <64 x i32> @copies(i64 %width)
  %kept = sub <64 x i32> splat (i32 32), %dropped
  %range = shl <64 x i32> splat (i32 1), %kept
  %low.bits = sub <64 x i32> %range, splat (i32 1)
  br label %loop
loop:
  %word = phi i64 [0, %entry], [%following, %accept]
  %narrow = call <64 x i16> @unslice(ptr %w, i64 %count, i64 %width, i64 %word)
  %counts = zext <64 x i16> %narrow to <64 x i32>
  %key = getelementptr <64 x i64>, ptr %keys, i64 %word
  %random = call <64 x i32> @random(ptr %key, i64 %salt, <64 x i32> %dropped)
  %first = mul <64 x i32> %random, %counts
  %first.low = and <64 x i32> %first, %low.bits
  %doubtful = icmp ult <64 x i32> %first.low, %counts
  %any.doubtful = call i1 @llvm.vector.reduce.or.v64i1(<64 x i1> %doubtful)
  br i1 %any.doubtful, label %divide, label %accept, !prof !0
divide:
  %divisors = call <64 x i32> @llvm.umax.v64i32(<64 x i32> %counts, <64 x i32> splat (i32 1))
  %least = urem <64 x i32> %range, %divisors
  br label %judge
judge:
  %product = phi <64 x i32> [%first, %divide], [%replaced, %again]
  %old.salt = phi i64 [%salt, %divide], [%new.salt, %again]
  %low = and <64 x i32> %product, %low.bits
  %short = icmp ult <64 x i32> %low, %least
  %any.short = call i1 @llvm.vector.reduce.or.v64i1(<64 x i1> %short)
  br i1 %any.short, label %again, label %accept
again:
  %new.salt = add i64 %old.salt, u0x9E3779B97F4A7C15
  %fresh = call <64 x i32> @random(ptr %key, i64 %new.salt, <64 x i32> %dropped)
  %other = mul <64 x i32> %fresh, %counts
  %replaced = select <64 x i1> %short, <64 x i32> %other, <64 x i32> %product
  br label %judge
accept:
  %accepted = phi <64 x i32> [%first, %loop], [%product, %judge]
  %wide = lshr <64 x i32> %accepted, %kept
  %tickets = trunc <64 x i32> %wide to <64 x i16>
  call void @slice(ptr %w, i64 %ticket, i64 %width, i64 %word, <64 x i16> %tickets)
  %following = add i64 %word, 1
  %more = icmp ult i64 %following, $WORDS
  br i1 %more, label %loop, label %done
done:
  ret i64 0
}

!0 = !{!"branch_weights", i32 1, i32 1000}

; A hash of each lane's key and the salt, without its lowest bits. Every step can be undone, so
; the result is exactly as uniform as the key.
define internal <64 x i32> @random(ptr %key, i64 %salt, <64 x i32> %dropped) alwaysinline {
  %high.at = getelementptr <64 x i32>, ptr %key, i64 1
  %low = load <64 x i32>, ptr %key, align 8
  %high = load <64 x i32>, ptr %high.at, align 8
  %upper = lshr i64 %salt, 32
  %low.salt = call <64 x i32> @copies(i64 %salt)
  %high.salt = call <64 x i32> @copies(i64 %upper)
  %a = xor <64 x i32> %low, %low.salt
  %b = mul <64 x i32> %a, splat (i32 u0x85EBCA6B)
  %b.high = lshr <64 x i32> %b, splat (i32 15)
  %c = xor <64 x i32> %b, %b.high
  %salted = add <64 x i32> %high, %high.salt
  %d = xor <64 x i32> %c, %salted
  %e = mul <64 x i32> %d, splat (i32 u0xC2B2AE35)
  %e.high = lshr <64 x i32> %e, splat (i32 16)
  %f = xor <64 x i32> %e, %e.high
  %g = mul <64 x i32> %f, splat (i32 u0x9E3779B1)
  %random = lshr <64 x i32> %g, %dropped
  ret <64 x i32> %random
}

define internal <64 x i32> @copies(i64 %word) alwaysinline {
  %half = trunc i64 %word to i32
  %one = insertelement <64 x i32> poison, i32 %half, i64 0
  %all = shufflevector <64 x i32> %one, <64 x i32> poison, <64 x i32> zeroinitializer
  ret <64 x i32> %all
}

define internal <64 x i1> @bits(ptr %w, i64 %slot, i64 %word) alwaysinline {
  %at = getelementptr [$WORDS x i64], ptr %w, i64 %slot, i64 %word
  %packed = load i64, ptr %at
  %bits = bitcast i64 %packed to <64 x i1>
  ret <64 x i1> %bits
}

define internal <64 x i16> @unslice(ptr %w, i64 %first, i64 %width, i64 %word) alwaysinline {
entry:
  %end = add i64 %first, %width
  br label %loop
loop:
  %above = phi i64 [%end, %entry], [%slot, %loop]
  %so.far = phi <64 x i16> [zeroinitializer, %entry], [%numbers, %loop]
  %slot = sub i64 %above, 1
  %bits = call <64 x i1> @bits(ptr %w, i64 %slot, i64 %word)
  %digits = zext <64 x i1> %bits to <64 x i16>
  %doubled = add <64 x i16> %so.far, %so.far
  %numbers = add <64 x i16> %doubled, %digits
  %more = icmp sgt i64 %slot, %first
  br i1 %more, label %loop, label %done
done:
  ret <64 x i16> %numbers
}

define internal void @slice(ptr %w, i64 %first, i64 %width, i64 %word, <64 x i16> %numbers) alwaysinline {
entry:
  %end = add i64 %first, %width
  br label %loop
loop:
  %slot = phi i64 [%first, %entry], [%following, %loop]
  %rest = phi <64 x i16> [%numbers, %entry], [%halved, %loop]
  %bits = trunc <64 x i16> %rest to <64 x i1>
  %packed = bitcast <64 x i1> %bits to i64
  %at = getelementptr [$WORDS x i64], ptr %w, i64 %slot, i64 %word
  store i64 %packed, ptr %at
  %halved = lshr <64 x i16> %rest, splat (i16 1)
  %following = add i64 %slot, 1
  %more = icmp slt i64 %following, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal i64 @spread(ptr %w, i64 %slot, i64 %width, ptr %numbers) nounwind {
entry:
  br label %loop
loop:
  %word = phi i64 [0, %entry], [%following, %loop]
  %narrow = call <64 x i16> @unslice(ptr %w, i64 %slot, i64 %width, i64 %word)
  %wide = zext <64 x i16> %narrow to <64 x i64>
  %at = getelementptr <64 x i64>, ptr %numbers, i64 %word
  store <64 x i64> %wide, ptr %at, align 8
  %following = add i64 %word, 1
  %more = icmp ult i64 %following, $WORDS
  br i1 %more, label %loop, label %done
done:
  ret i64 0
}

define internal i64 @tally(ptr %w, i64 %slot, ptr %numbers) nounwind {
entry:
  br label %loop
loop:
  %word = phi i64 [0, %entry], [%following, %loop]
  %bits = call <64 x i1> @bits(ptr %w, i64 %slot, i64 %word)
  %ones = zext <64 x i1> %bits to <64 x i64>
  %at = getelementptr <64 x i64>, ptr %numbers, i64 %word
  %old = load <64 x i64>, ptr %at, align 8
  %new = add <64 x i64> %old, %ones
  store <64 x i64> %new, ptr %at, align 8
  %following = add i64 %word, 1
  %more = icmp ult i64 %following, $WORDS
  br i1 %more, label %loop, label %done
done:
  ret i64 0
}
