"""The bench's report, for reading."""

from typing import Any


def as_text(report: dict[str, Any]) -> str:
    ours, soak, tv = report["ours"], report["soak"], report["tv_cycles"]
    taps, limit = report.get("many_taps", ours), 500 / ours["hertz"]
    idle, bare = report["idle"]["cpu_percent"], report["bare_loop"]["cpu_percent"]
    mean = ours["latency_ms"]["mean"]

    def times(trial: str, figure: str) -> str:
        found, spread = report[trial][figure], report[trial].get("spread", {}).get(figure)
        return ", ".join(
            f"{name} {found[name]:.2f} ms" + (_between(spread[name]) if spread else "")
            for name in ("mean", "p99")
        )

    def cpu(trial: str) -> str:
        spread = _between(report[trial]["spread"]["cpu_percent"])
        return f"{report[trial]['cpu_percent']:.2f}% of a core{spread}"

    def missed(trial: str) -> str:
        return "{missed} of {frames} ({missed_percent:.2f}%)".format(**report[trial])

    rows = {
        "Display": f"{report['video_driver']}, {report['vblank']} vblank at {ours['hertz']:.2f} Hz",
        "Look": report["look"],
        "Pins": "gpiozero's mock pins",
        "Figures": f"the median of {ours['turns']} turns (the lowest to the highest)",
        "Edge to picture": times("ours", "latency_ms"),
        "  the empty loop": times("empty_loop", "latency_ms"),
        "  the usual loop": times("usual_loop", "latency_ms"),
        "  ours is": f"{mean / report['empty_loop']['latency_ms']['mean']:.2f} x the empty loop's,"
        f" {mean / report['usual_loop']['latency_ms']['mean']:.2f} x the usual loop's,"
        f" and {mean / limit:.2f} x the limit of {limit:.2f} ms",
        "Presses": "{lost} lost and {doubled} doubled in {taps} bouncing taps".format(**taps),
        "Missed frames": missed("ours"),
        "  at 200 ms a commit": missed("slow_disk"),
        "  in a celebration": missed("celebration"),
        "  in the empty loop": missed("empty_loop"),
        "  in the usual loop": missed("usual_loop"),
        "Step and draw, 640x480": times("ours", "step_and_draw_ms"),
        "  with the poll": times("ours", "with_poll_ms"),
        "  while celebrating": times("celebration", "step_and_draw_ms"),
        "Step and draw, 1920x1080": times("full_hd", "step_and_draw_ms"),
        "Reserve": times("ours", "reserve_ms"),
        "CPU in play": cpu("ours"),
        "CPU at an idle table": f"{cpu('idle')}, {idle / bare:.2f} x the bare loop's"
        f" (sound {'on' if report['idle']['sound'] else 'off: no device'})",
        "  the bare loop": cpu("bare_loop"),
        "Memory": f"{ours['memory_mb']:.1f} MB",
        f"  over {soak['minutes']} game minutes": "{halfway_mb:.1f} MB halfway, {end_mb:.1f} MB"
        " at the end, after {rounds} rounds".format(**soak),
        f"  over {tv['cycles']} TV cycles": "{first_mb:.1f} MB after the first, {last_mb:.1f} MB"
        " after the last".format(**tv),
        "Start to first picture": f"{report['start_seconds']:.2f} s",
    }
    return "\n".join(f"{label:27}{text}" for label, text in rows.items())


def _between(spread: list[float]) -> str:
    return " ({:.2f} to {:.2f})".format(*spread)
