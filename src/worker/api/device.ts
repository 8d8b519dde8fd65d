import type { Added, DeviceStatus, Wanted } from '../on-device.ts';
import type { Services } from '../services.ts';

export interface DeviceApi {
  deviceStatus(): Promise<DeviceStatus>;
  /** Downloads or copies the model, and loads it. Returns its entry for `models`, and changes no setting. */
  addDeviceModel(wanted: Wanted): Promise<Added>;
  /** What has arrived is kept, and the next try goes on from there. */
  cancelDeviceModel(): Promise<void>;
  deleteDeviceModel(sha256: string): Promise<void>;
}

export function deviceApi(services: Services): DeviceApi {
  const onDevice = () => import('../on-device.ts');
  return {
    deviceStatus: async () => (await onDevice()).statusOf(services),
    addDeviceModel: async (wanted) => (await onDevice()).add(services, wanted),
    cancelDeviceModel: async () => (await onDevice()).cancelAdding(),
    deleteDeviceModel: async (sha256) => (await onDevice()).remove(services, sha256),
  };
}
