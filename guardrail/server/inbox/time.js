// Times, as people read them.

const CLOCK = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" };
const EXACT = new Intl.DateTimeFormat([], { year: "numeric", month: "short", day: "numeric", ...CLOCK, timeZoneName: "short" });

export const exact = (time) => EXACT.format(new Date(time));

export function timeLeft(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds >= 7200) return `${Math.floor(seconds / 3600)} h left`;
  return seconds ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left` : "time is up";
}
