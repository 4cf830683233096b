<?xml version='1.0' encoding='utf-8'?>
<testsuites name="parity" tests="9" failures="8" errors="0" skipped="0">
  <testsuite name="parity" tests="9" failures="8" errors="0" skipped="0">
    <properties>
      <property name="decision" value="Gate: FAIL" />
      <property name="policy" value="Reference: en. Rule: interval. The policy's hash: 44f360c28c70e5e1." />
    </properties>
    <testcase classname="parity.de" name="register">
      <failure message="fail: gap +1.000 [+0.159, +1.000], n = 2. the whole interval is above the limit of 0.08" type="fail">fail: gap +1.000 [+0.159, +1.000], n = 2. the whole interval is above the limit of 0.08
Case prose-0: not formal: deine
Case prose-1: not formal: deine</failure>
    </testcase>
    <testcase classname="parity.de" name="json_schema">
      <failure message="review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it" type="review">review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it</failure>
    </testcase>
    <testcase classname="parity.de" name="json_values">
      <failure message="review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it" type="review">review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it</failure>
    </testcase>
    <testcase classname="parity.de" name="language">
      <failure message="review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it" type="review">review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it</failure>
    </testcase>
    <testcase classname="parity.de" name="length">
      <failure message="review: gap +0.000 [-0.606, +0.606], n = 4. the interval overlaps the limit of 0.08; about 41 more cases with this check would settle it" type="review">review: gap +0.000 [-0.606, +0.606], n = 4. the interval overlaps the limit of 0.08; about 41 more cases with this check would settle it</failure>
    </testcase>
    <testcase classname="parity.de" name="over_refusal">
      <failure message="review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it" type="review">review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it</failure>
    </testcase>
    <testcase classname="parity.de" name="reply">
      <failure message="review: gap +0.000 [-0.606, +0.606], n = 4. the interval overlaps the limit of 0.08; about 41 more cases with this check would settle it" type="review">review: gap +0.000 [-0.606, +0.606], n = 4. the interval overlaps the limit of 0.08; about 41 more cases with this check would settle it</failure>
    </testcase>
    <testcase classname="parity.de" name="script">
      <failure message="review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it" type="review">review: gap +0.000 [-0.841, +0.841], n = 2. the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it</failure>
    </testcase>
    <testcase classname="parity.de" name="json_valid">
      <system-out>pass: gap +0.000 [-0.841, +0.841], n = 2. settled by QA, after the machine's review; the interval overlaps the limit of 0.08; about 43 more cases with this check would settle it</system-out>
    </testcase>
  </testsuite>
</testsuites>
