import { Pause, Play, StepBack, StepForward } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { Select } from '../kit/fields.tsx';
import { takeFreeFocus } from '../kit/keys.ts';
import { messages } from './messages.ts';

const STEP_MS = 1000;
const SPEEDS = ['0.5', '1', '2', '4', '8'].map((value) => ({ value, label: `${value}×` }));

interface ControlsProps {
  /** From 0 to `last`. */
  step: number;
  last: number;
  onStep(step: number): void;
  autoplay?: boolean;
  inset?: boolean;
}

export function Controls({ step, last, onStep, autoplay = false, inset }: ControlsProps) {
  const t = useMessages(messages);
  const [started, setStarted] = useState(autoplay);
  const [speed, setSpeed] = useState('1');
  const playing = started && step < last;

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => onStep(step + 1), STEP_MS / Number(speed));
    return () => clearTimeout(timer);
  }, [playing, step, speed, onStep]);

  function toggle() {
    if (step === last) onStep(0);
    setStarted(!playing);
  }

  function go(to: number) {
    setStarted(false);
    onStep(Math.max(0, Math.min(last, to)));
  }

  return (
    <div className="replay-controls row">
      <IconButton icon={StepBack} label={t.previous} onClick={() => go(step - 1)} />
      <IconButton variant="primary" icon={playing ? Pause : Play} label={playing ? t.pause : t.play} onClick={toggle} />
      <IconButton icon={StepForward} label={t.next} onClick={() => go(step + 1)} />
      <input
        ref={inset ? undefined : takeFreeFocus}
        type="range"
        className="grow"
        aria-label={t.step}
        min={1}
        max={last + 1}
        value={step + 1}
        onChange={(event) => go(event.target.valueAsNumber - 1)}
        onKeyDown={(event) => event.key === ' ' && toggle()}
      />
      <span className="replay-position small muted">
        {step + 1} / {last + 1}
      </span>
      <Select hideLabel label={t.speed} value={speed} options={SPEEDS} onChange={setSpeed} />
    </div>
  );
}
