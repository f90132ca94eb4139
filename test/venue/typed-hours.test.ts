import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatSpans, parseSpans } from '../../src/store/hours/spans.ts';
import { holds } from '../support/property.ts';

test.each([
  ...[
    '9:00 - 17:00',
    '09:00–17:00',
    '9:00\u00a0—\u00a017:00',
    '9am-5pm',
    '9 AM to 5 PM',
    '9:00\u202fa.m. – 5:00\u202fp.m.',
    '9-5pm',
    '9-17',
    '9.00-17.00',
    '9h-17h00',
    '0900-1700',
    '09:00:00-17:00:00',
    '９：００～１７：００',
    '\u200e9:00-17:00,',
  ].map((typed) => [typed, '09:00-17:00']),
  ['18:00-01:00; 10:00-13:00', '10:00-13:00, 18:00-01:00'],
  ['10:00-13:00, 6pm-1am', '10:00-13:00, 18:00-01:00'],
  ['18:00-1:00', '18:00-01:00'],
  ['10:00-02:00', '10:00-02:00'],
  ['9-12', '09:00-12:00'],
  ['8am-noon and 1pm-midnight', '08:00-12:00, 13:00-24:00'],
  ['12am-12:30pm', '00:00-12:30'],
  ['00:00-00:00', '00:00-24:00'],
  ['24 hours', '00:00-24:00'],
  [' Closed ', 'closed'],
])('%j means %s', (typed, clean) => {
  const spans = parseSpans(typed);
  expect(spans.ok ? formatSpans(spans.value) : spans.error).toBe(clean);
});

test.each([
  ['9-5', 'could mean "09:00-17:00" or "09:00-05:00"'],
  ['10:00-5:30', 'could mean "10:00-17:30" or "10:00-05:30"'],
  ['1pm-5', 'could mean "13:00-17:00" or "13:00-05:00"'],
  ['1-5pm', 'could mean "13:00-17:00" or "01:00-17:00"'],
  ['9-12, 2-5', '"2-5" could mean "14:00-17:00" or "02:00-05:00"'],
  ['10am-1pm, 6-9', '"6-9" could mean "18:00-21:00" or "06:00-09:00"'],
  ['9:30-11pm', 'could mean "21:30-23:00" or "09:30-23:00"'],
  ['9:00-12:00, 13:00-5:00', 'could mean "13:00-17:00" or "13:00-05:00"'],
  ['12:00-10:00', 'could mean "12:00-22:00" or "12:00pm-10:00am"'],
  ['10:00', 'needs an opening and a closing time'],
  ['10:00-13:00 14:00-17:00', 'needs a comma'],
  ['10:00-25:00', '"25:00" is not a time of day'],
  ['10:60-17:00', '"10:60" is not a time of day'],
  ['9am-17pm', '"17pm" is not a time of day'],
  ['13:00-13:00', 'closes when it opens'],
  ['9-17,'.repeat(100), '200 characters at most'],
])('%j is refused with its cause', (typed, cause) => {
  expect(parseSpans(typed)).toEqual({ ok: false, error: expect.stringContaining(cause) });
});

test('whatever is typed is refused with a fix, or reads back the same once written', async () => {
  const time = fc.stringMatching(/^[012]?\d(:[03]0)?(am|pm)?$/);
  const span = fc.tuple(time, time).map((times) => times.join('-'));
  await holds(
    fc.property(fc.oneof(span, span, fc.string()), (typed) => {
      const spans = parseSpans(typed);
      if (spans.ok) expect(parseSpans(formatSpans(spans.value))).toEqual(spans);
      else expect(spans.error).toContain('Write');
    }),
    1000,
  );
});
