import { ListSetting, SwitchSetting } from './setting.tsx';

export default function Checks() {
  return (
    <>
      <ListSetting path="checks" example="npm test" />
      <SwitchSetting path="gates.ExecutionSuccessGate" />
      <SwitchSetting path="gates.CodeQualityGate" />
      <SwitchSetting path="gates.TerminalEvidenceGate" />
    </>
  );
}
