import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';

export const useDevice = () => useQuery(() => ax.deviceStatus(), [], ['device', 'settings']);
