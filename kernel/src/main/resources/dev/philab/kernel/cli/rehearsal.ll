; What "philab rehearse" optimizes besides the course's modules, which hold only loops over integers.
; It has a little of each other thing that clang writes, so that the code for it is loaded.

target triple = "x86_64-pc-linux-gnu"

%record = type { i32, [4 x i8], ptr, double }

@count = internal global i32 0, align 4
@text = private unnamed_addr constant [2 x i8] c"a\00", align 1
@primes = internal constant [3 x i16] [i16 2, i16 3, i16 5], align 2
@first = global %record { i32 1, [4 x i8] zeroinitializer, ptr @text, double 2.500000e-01 }, align 8

declare void @show(ptr noundef) #0
declare noalias ptr @malloc(i64 noundef) allocsize(0)
declare void @free(ptr noundef)
declare i64 @strlen(ptr noundef) memory(read)
declare i32 @llvm.abs.i32(i32, i1 immarg)
declare float @llvm.fmuladd.f32(float, float, float)
declare void @llvm.memset.p0.i64(ptr writeonly, i8, i64, i1 immarg)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly, ptr noalias readonly, i64, i1 immarg)

define i32 @fill(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca %record, align 8
  call void @llvm.memset.p0.i64(ptr align 8 %4, i8 0, i64 24, i1 false)
  store i32 %1, ptr %4, align 4
  store i32 0, ptr %3, align 4
  br label %5
5:
  %6 = load i32, ptr %3, align 4
  %7 = icmp slt i32 %6, %1
  br i1 %7, label %8, label %13
8:
  %9 = sext i32 %6 to i64
  %10 = getelementptr inbounds %record, ptr %0, i64 %9, i32 0
  %11 = load i32, ptr @count, align 4, !range !0
  store i32 0, ptr %10, align 4
  store i32 %11, ptr %10, align 4
  %12 = add nsw i32 %6, 1
  store i32 %12, ptr %3, align 4
  br label %5, !llvm.loop !1
13:
  call void @show(ptr noundef %4)
  call void @show(ptr noundef @text)
  %14 = select i1 %7, i32 %6, i32 1
  ret i32 %14
}

define i64 @copy(ptr noundef %in, i32 noundef %kind) #0 {
entry:
  %local = alloca %record, align 8
  %heap = call noalias ptr @malloc(i64 noundef 24)
  %failed = icmp eq ptr %heap, null
  br i1 %failed, label %exit, label %choose
choose:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %local, ptr align 8 @first, i64 24, i1 false)
  store i32 %kind, ptr %heap, align 4
  switch i32 %kind, label %join [
    i32 0, label %one
    i32 1, label %exit
  ]
one:
  store ptr %local, ptr getelementptr inbounds (%record, ptr @first, i32 0, i32 2), align 8
  store i32 1, ptr %heap, align 4
  br label %join
join:
  %start = phi ptr [ %local, %one ], [ %heap, %choose ]
  br label %loop
loop:
  %at = phi ptr [ %start, %join ], [ %next, %loop ]
  %old = load i8, ptr %in, align 1
  %next = getelementptr inbounds i8, ptr %at, i64 1
  store i8 0, ptr %next, align 1
  store i8 %old, ptr %at, align 1
  %again = load i8, ptr %next, align 1
  %length = call i64 @strlen(ptr noundef %in)
  %end = getelementptr inbounds i8, ptr %start, i64 %length
  %more = icmp ult ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  %address = ptrtoint ptr %next to i64
  store i8 %again, ptr %in, align 1
  store i32 2, ptr %heap, align 4
  call void @free(ptr noundef %heap)
  br label %exit
exit:
  %result = phi i64 [ 0, %entry ], [ 1, %choose ], [ %address, %done ]
  ret i64 %result
}

define float @mix(ptr noundef %table, i8 noundef zeroext %byte, float noundef %scale) #0 {
  %wide = zext i8 %byte to i32
  %low = and i32 %wide, 15
  %high = lshr i32 %wide, 4
  %moved = shl i32 %low, 4
  %both = or i32 %moved, %high
  %flipped = xor i32 %both, -1
  %size = call i32 @llvm.abs.i32(i32 %flipped, i1 true)
  %rest = urem i32 %size, 3
  %small = icmp ult i32 %rest, 2
  %index = zext i32 %low to i64
  %twice = mul nuw nsw i64 %index, 2
  %odd = add nuw nsw i64 %twice, 1
  %left = getelementptr inbounds float, ptr %table, i64 %twice
  %right = getelementptr inbounds float, ptr %table, i64 %odd
  %prime = load i16, ptr getelementptr inbounds ([3 x i16], ptr @primes, i64 0, i64 1), align 2
  %real = sitofp i16 %prime to float
  %value = load float, ptr %left, align 4
  %sum = call float @llvm.fmuladd.f32(float %value, float %scale, float %real)
  store float %sum, ptr %right, align 4
  %same = load float, ptr %left, align 4
  %part = fmul float %same, 0x3FB99999A0000000
  %less = fcmp olt float %part, 1.000000e+00
  %use = and i1 %small, %less
  %result = select i1 %use, float %part, float %sum
  ret float %result
}

attributes #0 = { nounwind "frame-pointer"="all" }

!llvm.module.flags = !{!3}

!0 = !{i32 0, i32 9}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.mustprogress"}
!3 = !{i32 1, !"wchar_size", i32 4}
